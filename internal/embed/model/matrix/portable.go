package matrix

import (
	"math"
	"slices"
)

var portable = Kernel{
	Name: "portable",
	tile: tilePortable, tileRows: 2, tileCols: panelCols,
	gelu: geluPortable, softmax: softmaxPortable, addNorm: addNormPortable, dotInt8: dotInt8Portable,
}

// tilePortable works on 2 by 4 sums at a time, which fit in registers.
func tilePortable(depth int, a []float32, aStride int, b, bias, c []float32, cStride int, _ *float32) {
	upper, lower := a[:depth], a[aStride:][:depth]
	for j := 0; j < panelCols; j += 4 {
		u0, u1, u2, u3 := bias[j], bias[j+1], bias[j+2], bias[j+3]
		l0, l1, l2, l3 := u0, u1, u2, u3
		for i, u := range upper {
			l, w := lower[i], (*[4]float32)(b[i*panelCols+j:])
			u0, l0 = u0+u*w[0], l0+l*w[0]
			u1, l1 = u1+u*w[1], l1+l*w[1]
			u2, l2 = u2+u*w[2], l2+l*w[2]
			u3, l3 = u3+u*w[3], l3+l*w[3]
		}
		*(*[4]float32)(c[j:]) = [4]float32{u0, u1, u2, u3}
		*(*[4]float32)(c[cStride+j:]) = [4]float32{l0, l1, l2, l3}
	}
}

func geluPortable(x []float32) {
	for i, v := range x {
		x[i] = v * float32(1+math.Erf(float64(v)/math.Sqrt2)) / 2
	}
}

func softmaxPortable(x []float32, scale float32) {
	largest := slices.Max(x)
	var sum float32
	for i, v := range x {
		x[i] = float32(math.Exp(float64((v - largest) * scale)))
		sum += x[i]
	}
	for i := range x {
		x[i] /= sum
	}
}

func addNormPortable(x, residual, gain, bias []float32, epsilon float32) {
	var sum, squares float32
	for i := range x {
		x[i] += residual[i]
		sum += x[i]
	}
	mean := sum / float32(len(x))
	for _, v := range x {
		squares += (v - mean) * (v - mean)
	}
	scale := float32(1 / math.Sqrt(float64(squares/float32(len(x))+epsilon)))
	for i, v := range x {
		x[i] = (v-mean)*scale*gain[i] + bias[i]
	}
}

func dotInt8Portable(a, b []int8) int32 {
	var sum int32
	for i, x := range a {
		sum += int32(x) * int32(b[i])
	}
	return sum
}
