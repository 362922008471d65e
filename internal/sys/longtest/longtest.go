// Package longtest keeps `go test` quick. With STELE_LONG_TESTS=1, as .ci/run sets it, long tests
// run and property tests do all their rounds.
package longtest

import (
	"os"
	"testing"
)

const variable = "STELE_LONG_TESTS"

// Enabled reports whether this is a full run.
func Enabled() bool { return os.Getenv(variable) == "1" }

// Require skips the test unless this is a full run.
func Require(t testing.TB) {
	t.Helper()
	if !Enabled() {
		t.Skipf("a long test: set %s=1 to run it", variable)
	}
}

// Rounds returns full in a full run, and quick otherwise.
func Rounds(quick, full int) int {
	if Enabled() {
		return full
	}
	return quick
}

// Takes reports whether to run the i-th of many like cases: every one in a full run, and one in
// every stride otherwise.
func Takes(i, stride int) bool { return Enabled() || i%stride == 0 }
