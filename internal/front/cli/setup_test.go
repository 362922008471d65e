package cli

import (
	"strings"
	"testing"

	"stele-context/internal/front/setup"
)

func TestSetupShowsTheChangeAndTakesOnlyConsent(t *testing.T) {
	changes := []*setup.Change{{Title: "Zed", Path: "settings.json", Action: setup.Add, Command: []string{"/my tools/x", serveName}}}
	for answer, want := range map[string]bool{"\n": true, "y\n": true, " YES\r\n": true, "n\n": false, "what\n": false, "": false} {
		var asked strings.Builder
		in := &invocation{stdin: strings.NewReader(answer), stderr: &asked}
		if got := in.confirm(changes); got != want {
			t.Errorf("%q: got %v", answer, got)
		}
		if !strings.Contains(asked.String(), `+ "/my tools/x" serve-mcp`) {
			t.Errorf("asked %q", asked.String())
		}
	}
}
