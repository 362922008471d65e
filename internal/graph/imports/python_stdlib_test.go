package imports

import (
	"slices"
	"testing"
)

func TestPythonStdlibIsSorted(t *testing.T) {
	if !slices.IsSorted(pythonStdlib) {
		t.Error("the binary search needs sorted names")
	}
}
