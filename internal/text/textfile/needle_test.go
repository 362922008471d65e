package textfile

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestNeedleFindsWhatIndexFinds(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	random := func(size int) []byte {
		text := make([]byte, rng.IntN(size))
		for i := range text {
			text[i] = "eedzQ"[rng.IntN(5)]
		}
		return text
	}
	for range 20000 {
		haystack, needle := random(60), random(7)
		if got, want := NewNeedle(needle).Index(haystack), bytes.Index(haystack, needle); got != want {
			t.Fatalf("%q in %q: at %d, want %d", needle, haystack, got, want)
		}
		if got := Contains(haystack, string(needle)); got != bytes.Contains(haystack, needle) {
			t.Fatalf("%q in %q: Contains is %v", needle, haystack, got)
		}
	}
}
