package enrich

import (
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"

	"stele-context/internal/query/rank"
	"stele-context/internal/text/terms"
)

const (
	maxVectorLength   = 16384
	fingerprintLength = 32
	// hashedLength is that of a vector made from text. It is a prime, so that a model's vector is
	// not mistaken for one. Stored vectors depend on it and on slotsPerTerm.
	hashedLength = 1021
	slotsPerTerm = 8
)

// UnitVector scales values to length 1.
func UnitVector(values []float64) ([]float32, error) {
	if len(values) == 0 || len(values) > maxVectorLength {
		return nil, fmt.Errorf("a vector must have 1 to %d numbers, not %d", maxVectorLength, len(values))
	}
	length := 0.0
	for _, x := range values {
		length = math.Hypot(length, x)
	}
	if length == 0 || math.IsInf(length, 0) {
		return nil, errors.New("the vector has no direction: its numbers are all zero, or too large")
	}
	vector := make([]float32, len(values))
	for i, x := range values {
		vector[i] = float32(x / length)
	}
	return vector, nil
}

// TextVector returns the vector that stands for a text: its fingerprint unless that is nil, or else
// one made from its words.
func TextVector(text string, fingerprint []float64) ([]float32, error) {
	if fingerprint == nil {
		if vector := hashedVector(text); vector != nil {
			return vector, nil
		}
		return nil, errors.New("the text has no word to make a vector from")
	}
	if len(fingerprint) != fingerprintLength {
		return nil, fmt.Errorf("fingerprint_values must have exactly %d numbers, not %d", fingerprintLength, len(fingerprint))
	}
	clamped := make([]float64, len(fingerprint))
	for i, x := range fingerprint {
		clamped[i] = max(-1, min(1, x))
	}
	return UnitVector(clamped)
}

// cosine compares two vectors. Those of different lengths have nothing in common.
func cosine(a, b []float32) float64 {
	if len(a) != len(b) {
		return 0
	}
	var dot, aa, bb float64
	for i := range a {
		x, y := float64(a[i]), float64(b[i])
		dot, aa, bb = dot+x*y, aa+x*x, bb+y*y
	}
	if dot == 0 {
		return 0
	}
	return dot / math.Sqrt(aa*bb)
}

// distinctTerms returns the ranking terms of a text, without those of stop words.
func distinctTerms(text string) map[string]bool {
	found := map[string]bool{}
	var splitter terms.Splitter
	for _, word := range terms.Words([]byte(text)) {
		if !rank.IsStopWord(word) {
			splitter.Terms(word, func(term []byte) { found[string(term)] = true })
		}
	}
	return found
}

// hashedVector adds or takes one in a few slots for each term, so that texts which share terms point
// the same way. It is nil for a text without terms.
func hashedVector(text string) []float32 {
	values := make([]float64, hashedLength)
	for term := range distinctTerms(text) {
		slots := rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(term))), uint64(len(term)))
		for range slotsPerTerm {
			n := slots.Uint64()
			values[(n>>1)%hashedLength] += float64(n&1)*2 - 1
		}
	}
	vector, _ := UnitVector(values) // Its only possible complaint is that there are no terms.
	return vector
}
