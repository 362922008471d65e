// Package testhome keeps tests away from the settings, transcripts and providers of whoever runs them.
package testhome

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

// Run runs a package's tests in an empty home folder, and exits. Call it from TestMain.
func Run(m *testing.M) {
	home, err := os.MkdirTemp("", "home-")
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	// A test that runs the go command would otherwise compile the standard library anew.
	if cache, err := os.UserCacheDir(); err == nil && os.Getenv("GOCACHE") == "" {
		os.Setenv("GOCACHE", filepath.Join(cache, "go-build"))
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
