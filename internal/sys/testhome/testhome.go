// Package testhome keeps tests away from the settings, transcripts and providers of whoever runs them.
package testhome

import (
	"fmt"
	"os"
	"testing"
)

// Run runs a package's tests in an empty home folder, and exits. Call it from TestMain.
func Run(m *testing.M) {
	home, err := os.MkdirTemp("", "home-")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Setenv("HOME", home)
	os.Setenv("USERPROFILE", home)
	for _, variable := range []string{"EMBEDDING_PROVIDER", "RERANK_PROVIDER", "CLAUDE_CONFIG_DIR", "XDG_CONFIG_HOME"} {
		os.Unsetenv(variable)
	}
	code := m.Run()
	os.RemoveAll(home)
	os.Exit(code)
}
