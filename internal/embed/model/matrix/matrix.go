// Package matrix holds the arithmetic that text encoders spend their time in,
// in assembly for AVX-512, AVX2 and NEON and in portable Go.
//
// Matrices are padded to whole tiles, so no kernel has code for edges. What
// the padding holds is arbitrary and never reaches a result. A row of a result
// depends on the same row of the input alone, bit for bit; different kernels
// agree only to rounding.
package matrix

// Every kernel's tile divides these.
const (
	rowMultiple = 12
	colMultiple = 32
)

// A Matrix is a row-major table of numbers. The zero value is empty.
type Matrix struct {
	rows, cols, stride int
	data               []float32
}

// Resize gives m a new shape and arbitrary content, reusing its memory.
func (m *Matrix) Resize(rows, cols int) {
	m.rows, m.cols, m.stride = rows, cols, roundUp(cols, colMultiple)
	m.data = resize(m.data, roundUp(rows, rowMultiple)*m.stride)
}

// Row returns row i, which shares m's memory.
func (m *Matrix) Row(i int) []float32 { return m.paddedRow(i)[:m.cols:m.cols] }

func (m *Matrix) paddedRow(i int) []float32 { return m.data[i*m.stride:][:m.stride] }

// panelCols is one cache line of numbers.
const panelCols = 16

// Packed is the right-hand side of a product, with a bias for each column. It
// is stored as panels of 16 columns, each row after row, which is the order in
// which kernels read it. The zero value is empty.
type Packed struct {
	rows, cols int
	data, bias []float32
}

// Resize gives p a new shape, arbitrary content and no bias, reusing its memory.
func (p *Packed) Resize(rows, cols int) {
	p.rows, p.cols = rows, cols
	p.bias = resize(p.bias, roundUp(cols, colMultiple))
	p.data = resize(p.data, rows*len(p.bias))
	clear(p.bias)
}

// SetRow copies values into row i.
func (p *Packed) SetRow(i int, values []float32) {
	for j := 0; j < p.cols; j += panelCols {
		copy(p.data[j*p.rows+i*panelCols:], values[j:min(j+panelCols, p.cols)])
	}
}

// SetColumn copies values into column j.
func (p *Packed) SetColumn(j int, values []float32) {
	lane := j % panelCols
	column := p.data[(j-lane)*p.rows+lane:]
	for i, v := range values[:p.rows] {
		column[i*panelCols] = v
	}
}

// Bias returns the numbers added to each row of a product. They share p's memory.
func (p *Packed) Bias() []float32 { return p.bias[:p.cols:p.cols] }

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

func resize(s []float32, n int) []float32 {
	if n > cap(s) {
		return make([]float32, n, max(n, 2*cap(s)))
	}
	return s[:n]
}
