package clones

import (
	"math/rand/v2"
	"testing"

	"stele-context/internal/text/minhash"
)

func randomSignatures(n, sharedBytes int) []minhash.Signature {
	random := rand.NewChaCha8([32]byte{1})
	signatures := make([]minhash.Signature, n)
	random.Read(signatures[0][:])
	for i := 1; i < n; i++ {
		signatures[i] = signatures[0]
		random.Read(signatures[i][sharedBytes:])
	}
	return signatures
}

func TestWorkStaysLinearHoweverAlikeTheChunksAre(t *testing.T) {
	const n = 5000
	for _, c := range []struct {
		name                            string
		sharedBytes, sets, mostCompared int
	}{
		{"identical", 64, 1, n},
		{"nearly identical", 58, 1, n * bands * maxProbes},
		{"half alike", 32, n, n * bands * maxProbes},
		{"unrelated", 0, n, 2 * n},
	} {
		sets, compared := link(t.Context(), randomSignatures(n, c.sharedBytes), 0.73)
		firsts := map[int32]bool{}
		for i := range int32(n) {
			firsts[sets.first(i)] = true
		}
		if len(firsts) != c.sets || compared > c.mostCompared {
			t.Errorf("%s: %d sets after %d comparisons, want %d after at most %d", c.name, len(firsts), compared, c.sets, c.mostCompared)
		}
	}
}
