package models

import (
	"fmt"
	"math"
	"slices"
)

// leastCosine is how close each vector must be to the reference's.
const leastCosine = 0.999

// An encodingAgreement sums up how close two implementations are.
type encodingAgreement struct {
	notASCII, sameIDs int
	// unknown counts texts with no known token, which must get no vector and so have no cosine.
	unknown     int
	least, mean float64
	misses      []string
}

func compareEncodings(texts []string, ours, theirs encodings, unknown int32) encodingAgreement {
	a := encodingAgreement{least: 1}
	for i, text := range texts {
		if !allASCII(text) {
			a.notASCII++
		}
		if slices.Equal(ours.IDs[i], theirs.IDs[i]) {
			a.sameIDs++
		} else {
			a.misses = append(a.misses, fmt.Sprintf("other ids for %.200q", text))
		}
		if !slices.ContainsFunc(theirs.IDs[i], func(id int32) bool { return id != unknown }) {
			if a.unknown++; ours.Vectors[i] != nil {
				a.misses = append(a.misses, fmt.Sprintf("a vector without a known token for %.200q", text))
			}
			continue
		}
		cosine := cosineOf(ours.Vectors[i], theirs.Vectors[i])
		if cosine < leastCosine {
			a.misses = append(a.misses, fmt.Sprintf("cosine %.5f for %.200q", cosine, text))
		}
		a.least, a.mean = min(a.least, cosine), a.mean+cosine
	}
	a.mean /= float64(len(texts) - a.unknown)
	return a
}

// cosineOf is 0 for vectors that cannot be compared.
func cosineOf(a, b []float32) float64 {
	dot := func(a, b []float32) (sum float64) {
		for i := range a {
			sum += float64(a[i]) * float64(b[i])
		}
		return sum
	}
	aa, bb := dot(a, a), dot(b, b)
	if aa == 0 || bb == 0 || len(a) != len(b) {
		return 0
	}
	return dot(a, b) / math.Sqrt(aa*bb)
}
