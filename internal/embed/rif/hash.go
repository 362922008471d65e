package rif

import (
	"context"
	"hash/crc32"
	"math"
	"math/rand/v2"

	"stele-context/internal/text/terms"
)

const (
	hashedSize = 384
	// spread is how many places a piece adds to, so that one collision counts for little.
	spread = 8
	// gramSize and gramWeight let "config" resemble "configuration", whose stem differs. The weight
	// is that of all a word's n-grams together, against 1 for its stem.
	gramSize   = 3
	gramWeight = 0.8

	stemSeed, gramSeed = 1, 2
)

// hashPhrases stands in for a model: phrases are alike when their words are spelt alike.
func hashPhrases(_ context.Context, phrases []string) ([][]float32, error) {
	vectors := make([][]float32, len(phrases))
	var piece []byte
	for i, p := range phrases {
		v := make([]float32, hashedSize)
		for _, word := range terms.Words([]byte(p)) {
			piece = terms.AppendTerm(piece[:0], word)
			addPiece(v, piece, stemSeed, 1)

			piece = append(append(append(piece[:0], '<'), word...), '>')
			grams := len(piece) - gramSize + 1
			weight := float32(gramWeight / math.Sqrt(float64(grams)))
			for at := range grams {
				addPiece(v, piece[at:at+gramSize], gramSeed, weight)
			}
		}
		vectors[i] = normalise(v)
	}
	return vectors, nil
}

func addPiece(v []float32, piece []byte, seed uint64, weight float32) {
	var random rand.PCG
	random.Seed(seed, uint64(crc32.ChecksumIEEE(piece)))
	for range spread {
		bits := random.Uint64()
		sign := float32(int(bits&2) - 1)
		v[(bits>>32)%hashedSize] += sign * weight
	}
}
