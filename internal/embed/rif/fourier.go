package rif

import (
	"math"
	"math/cmplx"
)

// A fourier is the roots of unity for discrete Fourier transforms of one size.
type fourier []complex128

func newFourier(size int) fourier {
	roots := make(fourier, size)
	for k := range roots {
		roots[k] = cmplx.Rect(1, -2*math.Pi*float64(k)/float64(size))
	}
	return roots
}

// transform fills dst with the spectrum of every stride-th value of src. It halves an even size and
// sums an odd one term by term, which is quick for the sizes of models: 384 is 3 times 128.
func (roots fourier) transform(dst []complex128, src []float32, stride int) {
	if len(dst)%2 == 1 {
		for k := range dst {
			var sum complex128
			at := 0
			for j := range dst {
				x := float64(src[j*stride])
				sum += complex(x*real(roots[at]), x*imag(roots[at]))
				if at += k * stride; at >= len(roots) {
					at -= len(roots)
				}
			}
			dst[k] = sum
		}
		return
	}
	even, odd := dst[:len(dst)/2], dst[len(dst)/2:]
	roots.transform(even, src, 2*stride)
	roots.transform(odd, src[stride:], 2*stride)
	for k := range even {
		turned := odd[k] * roots[k*stride]
		even[k], odd[k] = even[k]+turned, even[k]-turned
	}
}
