package rif

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
)

const roleSeed = 0x524946

// A space holds what is fixed for vectors of one size. Bound vectors are kept as Fourier spectra:
// there circular convolution is a product, and cosines are unchanged, so nothing is transformed back.
type space struct {
	mean    []float32
	fourier fourier
	roles   [roleCount][]complex128
}

func newSpace(mean []float32) *space {
	s := &space{mean: mean, fourier: newFourier(len(mean))}
	for role := range s.roles {
		s.roles[role] = unitary(len(mean), rand.New(rand.NewPCG(roleSeed, uint64(role))))
	}
	return s
}

// unitary returns a random spectrum whose coefficients all have magnitude 1. Its halves mirror each
// other, as those of a real vector do.
func unitary(size int, random *rand.Rand) []complex128 {
	spectrum := make([]complex128, size)
	for k := range size/2 + 1 {
		if mirror := (size - k) % size; mirror == k {
			spectrum[k] = complex(float64(2*random.IntN(2)-1), 0)
		} else {
			spectrum[k] = cmplx.Rect(1, 2*math.Pi*random.Float64())
			spectrum[mirror] = cmplx.Conj(spectrum[k])
		}
	}
	return spectrum
}

// encode returns the spectrum of the sum of each pair's role bound to its filler. Binding is linear,
// so the fillers of a role are added up first and bound once.
func (s *space) encode(pairs []Pair, fillers map[string][]float32) []complex128 {
	size := len(s.mean)
	bundle, spectrum, sum := make([]complex128, size), make([]complex128, size), make([]float32, size)
	for role := range roleCount {
		clear(sum)
		filled := false
		for _, p := range pairs {
			if p.Role == role {
				filled = true
				for i, x := range fillers[p.Phrase] {
					sum[i] += x
				}
			}
		}
		if filled {
			s.fourier.transform(spectrum, sum, 1)
			for k, c := range s.roles[role] {
				bundle[k] += c * spectrum[k]
			}
		}
	}
	return bundle
}

func cosine(a, b []complex128) float64 {
	if lengths := math.Sqrt(dot(a, a) * dot(b, b)); lengths > 0 {
		return dot(a, b) / lengths
	}
	return 0
}

func dot(a, b []complex128) (sum float64) {
	for k := range a {
		sum += real(a[k])*real(b[k]) + imag(a[k])*imag(b[k])
	}
	return sum
}
