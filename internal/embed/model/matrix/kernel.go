package matrix

import (
	"math"
	"slices"
)

// A Kernel is the set of routines for one instruction set.
type Kernel struct {
	Name string

	// tile sets tileRows by tileCols numbers of c to a·b + bias, where a has
	// depth columns and b starts at a panel. Strides count numbers. It may
	// prefetch aheadStep numbers from ahead for each column of a.
	tile               func(depth int, a []float32, aStride int, b, bias, c []float32, cStride int, ahead *float32)
	tileRows, tileCols int

	// These take a positive multiple of colMultiple numbers.
	gelu    func(x []float32)
	softmax func(x []float32, scale float32)
	addNorm func(x, residual, gain, bias []float32, epsilon float32)
	dotInt8 func(a, b []int8) int32
}

var kernels = append(nativeKernels(), &portable)

// Kernels returns those that this processor can run, fastest first.
func Kernels() []*Kernel { return slices.Clone(kernels) }

const (
	// blockSize is how many numbers of the left-hand side stay in the
	// second-level cache while every panel passes over them.
	blockSize = 160 << 10
	aheadStep = 4
)

// Mul sets c, which must not be a, to a·b plus b's bias.
func (k *Kernel) Mul(c, a *Matrix, b *Packed) {
	depth := a.cols
	if depth != b.rows || depth == 0 {
		panic("matrix: Mul of shapes that do not fit")
	}
	c.Resize(a.rows, b.cols)
	blockRows := roundUp(blockSize/depth+1, rowMultiple)
	for top := 0; top < a.rows; top += blockRows {
		bottom := min(top+blockRows, a.rows)
		for j := 0; j < b.cols; j += k.tileCols {
			// Weights come from main memory, so each tile fetches a share of the next panel.
			ahead := (j + k.tileCols) * depth
			for i := top; i < bottom; i += k.tileRows {
				k.tile(depth, a.data[i*a.stride:], a.stride, b.data[j*depth:], b.bias[j:],
					c.data[i*c.stride+j:], c.stride, &b.data[min(ahead, len(b.data)-1)])
				ahead += aheadStep * depth
			}
		}
	}
}

// GELU replaces each x of m by x·(1 + erf(x/√2))/2.
func (k *Kernel) GELU(m *Matrix) {
	if n := m.rows * m.stride; n > 0 {
		k.gelu(m.data[:n])
	}
}

// Softmax replaces each row of m by the softmax of the row times scale, which
// must be positive.
func (k *Kernel) Softmax(m *Matrix, scale float32) {
	if m.cols == 0 {
		return
	}
	for i := range m.rows {
		row := m.paddedRow(i)
		copy(row[m.cols:], negativeInfinities)
		k.softmax(row, scale)
	}
}

var negativeInfinities = slices.Repeat([]float32{float32(math.Inf(-1))}, colMultiple)

// A Norm holds the parameters of a layer normalisation.
type Norm struct {
	Gain, Bias []float32
	Epsilon    float32
}

// AddNorm adds residual to m, brings each row to mean 0 and variance 1, and
// applies the gain and bias.
func (k *Kernel) AddNorm(m, residual *Matrix, norm Norm) {
	if m.rows != residual.rows || m.cols != residual.cols || len(norm.Gain) != m.cols || len(norm.Bias) != m.cols {
		panic("matrix: AddNorm of shapes that do not fit")
	}
	addNorm := k.addNorm
	if m.cols != m.stride || m.cols == 0 { // padding would count towards the mean
		addNorm = addNormPortable
	}
	for i := range m.rows {
		addNorm(m.Row(i), residual.Row(i), norm.Gain, norm.Bias, norm.Epsilon)
	}
}

// DotInt8 returns the dot product of a and b, which have the same length and
// hold values from -127 to 127.
func DotInt8(a, b []int8) int32 { return kernels[0].dot(a, b) }

func (k *Kernel) dot(a, b []int8) int32 {
	if len(a) != len(b) {
		panic("matrix: DotInt8 of different lengths")
	}
	whole := len(a) &^ (colMultiple - 1)
	sum := dotInt8Portable(a[whole:], b[whole:])
	if whole > 0 {
		sum += k.dotInt8(a[:whole], b[:whole])
	}
	return sum
}
