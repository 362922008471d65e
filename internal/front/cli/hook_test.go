package cli

import (
	"io"
	"os"
	"strings"
	"testing"
)

type endlessSpaces struct{}

func (endlessSpaces) Read(p []byte) (int, error) { return copy(p, strings.Repeat(" ", len(p))), nil }

func TestTheHookDoesNotWaitForInputThatNeverEnds(t *testing.T) {
	device, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	defer device.Close()
	for want, stdin := range map[string]io.Reader{"Name a file": device, "more than 64 MiB": endlessSpaces{}} {
		if _, err := (&invocation{stdin: stdin}).editedFile(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
