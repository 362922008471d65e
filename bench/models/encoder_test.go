package models

import (
	"math"
	"testing"
)

func TestLargestDifferenceMissesNoDisagreement(t *testing.T) {
	ours := [][]float32{{1, 2}, {3, 4}}
	if got := largestDifference(ours, [][]float32{{1, 1.75}, {3.5, 4}}); got != 0.5 {
		t.Errorf("got %g, want 0.5", got)
	}
	for name, peer := range map[string][][]float32{
		"a missing vector": {{1, 2}},
		"NaN":              {{float32(math.NaN()), 2}, {3, 4}},
	} {
		if got := largestDifference(ours, peer); got <= encoderTolerance {
			t.Errorf("%s passes, with %g", name, got)
		}
	}
}
