package minhash

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomWords(rng *rand.Rand, n int) []uint64 {
	words := make([]uint64, n)
	for i := range words {
		words[i] = rng.Uint64()
	}
	return words
}

func sketch(words []uint64) *Sketch {
	var s Sketch
	for _, w := range words {
		s.Add(w)
	}
	return &s
}

func estimate(a, b []uint64) float64 {
	x, y := sketch(a).Signature(), sketch(b).Signature()
	return Similarity(&x, &y)
}

func jaccard(a, b []uint64) float64 {
	in := map[[3]uint64]int{}
	for side, words := range [][]uint64{a, b} {
		for i := range len(words) - 2 {
			in[[3]uint64(words[i:])] |= 1 << side
		}
	}
	both := 0
	for _, sides := range in {
		if sides == 3 {
			both++
		}
	}
	return float64(both) / float64(len(in))
}

func TestSimilarityEstimatesJaccardWithoutBias(t *testing.T) {
	const trials = 300
	rng := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{4, 10, 30, 100, 600} {
		for _, changed := range []float64{0.03, 0.1, 0.3, 1} {
			var sum, squares float64
			for range trials {
				a := randomWords(rng, n)
				b := append(slices.Clone(a), randomWords(rng, rng.IntN(n/2))...)
				for i := range b {
					if rng.Float64() < changed {
						b[i] = rng.Uint64()
					}
				}
				miss := estimate(a, b) - jaccard(a, b)
				sum, squares = sum+miss, squares+miss*miss
			}
			// 128 independent samples would miss by up to 0.044.
			if bias, rms := sum/trials, math.Sqrt(squares/trials); math.Abs(bias) > 0.01 || rms > 0.06 {
				t.Errorf("%d words, %.0f%% changed: bias %.4f, error %.4f", n, 100*changed, bias, rms)
			}
		}
	}
}

func TestUnrelatedShortTextsNeverLookAlike(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 5000 {
		if got := estimate(randomWords(rng, 3), randomWords(rng, 3)); got > 0.1 {
			t.Fatalf("similarity %.2f", got)
		}
	}
}

func TestSmallCases(t *testing.T) {
	for _, c := range []struct {
		name      string
		a, b      []uint64
		low, high float64
	}{
		{"equal", []uint64{1, 2, 3}, []uint64{1, 2, 3}, 1, 1},
		{"reordered", []uint64{1, 2, 3}, []uint64{3, 2, 1}, 0, 0.05},
		{"repeats count once", []uint64{7, 7, 7}, []uint64{7, 7, 7, 7, 7}, 1, 1},
		{"no shingles", []uint64{1, 2}, []uint64{1, 2}, 0, 0},
	} {
		if got := estimate(c.a, c.b); got < c.low || got > c.high {
			t.Errorf("%s: similarity %.3f, want %v to %v", c.name, got, c.low, c.high)
		}
	}
}

func TestResetForgetsEarlierWords(t *testing.T) {
	s := sketch([]uint64{9, 8, 7, 6})
	s.Reset()
	for w := range uint64(5) {
		s.Add(w)
	}
	if s.Shingles() != 3 || s.Signature() != sketch([]uint64{0, 1, 2, 3, 4}).Signature() {
		t.Errorf("a reused sketch with %d shingles differs from a new one", s.Shingles())
	}
}

func TestEveryBinCanBorrowFromEveryOther(t *testing.T) {
	for want, got := range slices.Sorted(slices.Values(lenderDistances[:])) {
		if got != uint(want) || lenderDistances[0] != 0 {
			t.Fatalf("distances %v", lenderDistances)
		}
	}
}

func BenchmarkSignature(b *testing.B) {
	for _, n := range []int{5, 20, 80, 500} {
		rng := rand.New(rand.NewPCG(5, 6))
		sketches := make([]*Sketch, 512) // too many for the branch predictor to learn
		for i := range sketches {
			sketches[i] = sketch(randomWords(rng, n))
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				sketches[i%len(sketches)].Signature()
			}
		})
	}
}
