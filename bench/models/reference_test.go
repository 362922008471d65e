package models

import (
	"slices"
	"testing"
)

func TestOtherIDsAndDistantVectorsAreMisses(t *testing.T) {
	for _, c := range []struct {
		name             string
		ourIDs, theirIDs []int32
		ours, theirs     []float32
		misses           int
	}{
		{"the same direction", []int32{7}, []int32{7}, []float32{0.6, 0.8}, []float32{3, 4}, 0},
		{"no known token", []int32{1}, []int32{1}, nil, []float32{1, 0}, 0},
		{"a vector from no known token", []int32{1}, []int32{1}, []float32{1, 0}, []float32{1, 0}, 1},
		{"other ids", []int32{7, 8}, []int32{7}, []float32{1, 0}, []float32{1, 0}, 1},
		{"just too far", []int32{7}, []int32{7}, []float32{1, 0}, []float32{1, 0.05}, 1},
		{"no vector on one side", []int32{7}, []int32{7}, nil, []float32{1, 0}, 1},
		{"another width", []int32{7}, []int32{7}, []float32{1}, []float32{1, 0}, 1},
	} {
		ours := encodings{IDs: [][]int32{c.ourIDs}, Vectors: [][]float32{c.ours}}
		theirs := encodings{IDs: [][]int32{c.theirIDs}, Vectors: [][]float32{c.theirs}}
		if got := compareEncodings([]string{"text"}, ours, theirs, 1).misses; len(got) != c.misses {
			t.Errorf("%s: misses are %q, want %d", c.name, got, c.misses)
		}
	}
}

func TestTheSampleReachesForTextOutsideASCII(t *testing.T) {
	got := mixedScripts([]string{"a", "b", "c", "d", "é", "ü"}, 4)
	if want := []string{"é", "a", "b", "c"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
