package cli

import (
	"os/exec"
	"strings"
	"testing"
)

// scripts/test-completion.sh presses Tab in each shell.

func TestEachSlotHasItsOwnKey(t *testing.T) {
	seen := map[string]bool{}
	for _, s := range completionSlots() {
		if seen[s.key] {
			t.Errorf("two slots have the key %q", s.key)
		}
		seen[s.key] = true
	}
}

func TestADescriptionStaysTextInTheShell(t *testing.T) {
	const text = "it's \"$HOME\" $(echo a) `echo b` (echo c) {d,e} [f] * 100%s: !; #"
	slots := []slot{{key: ":0", kind: "words", words: []entry{{"word", text + ` \`}}}}
	for shell, c := range map[string]struct{ script, want string }{
		"zsh": {
			"compdef() { : }\n" + string(zshCompletion(slots)) + "_stele_context_slot :0; print -r -- $choices",
			"word:" + text + ` \\`,
		},
		"fish": {string(fishCompletion(slots)) + "complete -C 'stele-context wo'", "word\t" + text + ` \`},
	} {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil {
				t.Skip(err)
			}
			out, err := exec.Command(shell, "-c", c.script).CombinedOutput()
			if got := strings.TrimSpace(string(out)); err != nil || got != c.want {
				t.Errorf("got %q, %v, want %q", got, err, c.want)
			}
		})
	}
}
