package matrix

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var nan = float32(math.NaN())

// forEachKernel gives every kernel the same random numbers.
func forEachKernel(t *testing.T, test func(t *testing.T, k *Kernel, r *rand.Rand)) {
	for _, k := range Kernels() {
		t.Run(k.Name, func(t *testing.T) { test(t, k, rand.New(rand.NewPCG(1, 2))) })
	}
}

// random pads with NaN, which would spoil any result it reached.
func random(r *rand.Rand, rows, cols int, spread float64) *Matrix {
	m := new(Matrix)
	m.Resize(rows, cols)
	fill(m.data, nan)
	for i := range rows {
		for j := range cols {
			m.Row(i)[j] = float32(r.NormFloat64() * spread)
		}
	}
	return m
}

func fill(s []float32, v float32) {
	for i := range s {
		s[i] = v
	}
}

// agree applies change to copies of m with k and with the portable kernel.
func agree(t *testing.T, k *Kernel, m *Matrix, tolerance float64, change func(*Kernel, *Matrix)) {
	t.Helper()
	got, want := *m, *m
	got.data, want.data = slices.Clone(m.data), slices.Clone(m.data)
	change(k, &got)
	change(&portable, &want)
	for i := range want.rows {
		for j, w := range want.Row(i) {
			if g := got.Row(i)[j]; !near(g, float64(w), tolerance) {
				t.Fatalf("%d by %d, at %d, %d: %g became %g, want %g", m.rows, m.cols, i, j, m.Row(i)[j], g, w)
			}
		}
	}
}

func near(got float32, want, tolerance float64) bool {
	return math.Abs(float64(got)-want) <= tolerance*max(1, math.Abs(want))
}

var widths = []int{1, 2, 7, 15, 16, 17, 31, 32, 33, 64, 100, 384}

func TestMulIsTheProductPlusBias(t *testing.T) {
	shapes := [][3]int{{0, 3, 3}, {250, 1500, 3}} // the second spans several blocks of rows
	for i, rows := range []int{1, 5, 6, 7, 11, 12, 13, 25} {
		for j, cols := range widths {
			shapes = append(shapes, [3]int{rows, widths[(i+5*j)%len(widths)], cols})
		}
	}
	forEachKernel(t, func(t *testing.T, k *Kernel, r *rand.Rand) {
		var b Packed
		var c Matrix
		for _, shape := range shapes {
			rows, depth, cols := shape[0], shape[1], shape[2]
			a, columns := random(r, rows, depth, 1), random(r, cols, depth, 0.1)
			b.Resize(depth, cols)
			fill(b.data, nan)
			for j := range cols {
				b.SetColumn(j, columns.Row(j))
				b.Bias()[j] = r.Float32()
			}
			k.Mul(&c, a, &b)
			for i := range rows {
				for j := range cols {
					want := float64(b.Bias()[j])
					for d, v := range a.Row(i) {
						want += float64(v) * float64(columns.Row(j)[d])
					}
					if got := c.Row(i)[j]; !near(got, want, 3e-5) {
						t.Fatalf("shape %v, at %d, %d: got %g, want %g", shape, i, j, got, want)
					}
				}
			}
		}
	})
}

func TestRowsAndColumnsPackAlike(t *testing.T) {
	m := random(rand.New(rand.NewPCG(1, 2)), 5, 37, 1)
	var byRow, byColumn Packed
	byRow.Resize(m.rows, m.cols)
	byColumn.Resize(m.rows, m.cols)
	for i := range m.rows {
		byRow.SetRow(i, m.Row(i))
	}
	for j := range m.cols {
		var column []float32
		for i := range m.rows {
			column = append(column, m.Row(i)[j])
		}
		byColumn.SetColumn(j, column)
	}
	if !slices.Equal(byRow.data, byColumn.data) {
		t.Errorf("by row %v\nby column %v", byRow.data, byColumn.data)
	}
}

func TestGELUAgreesWithPortable(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel, r *rand.Rand) {
		for _, cols := range widths {
			for _, spread := range []float64{0, 1e-3, 1, 4, 1e20} {
				agree(t, k, random(r, 13, cols, spread), 4e-7, (*Kernel).GELU)
			}
		}
	})
}

func TestSoftmaxAgreesWithPortable(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel, r *rand.Rand) {
		for _, cols := range widths {
			for _, spread := range []float64{0, 1, 10, 1e4} {
				agree(t, k, random(r, 13, cols, spread), 2e-6, func(k *Kernel, m *Matrix) { k.Softmax(m, 0.3) })
			}
		}
	})
}

func TestAddNormAgreesWithPortable(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel, r *rand.Rand) {
		for _, cols := range widths {
			for _, spread := range []float64{0, 0.01, 50} {
				residual, parameters := random(r, 13, cols, spread), random(r, 2, cols, 1)
				norm := Norm{parameters.Row(0), parameters.Row(1), 1e-4}
				agree(t, k, random(r, 13, cols, spread), 1e-5, func(k *Kernel, m *Matrix) { k.AddNorm(m, residual, norm) })
			}
		}
	})
}

func TestDotInt8IsExact(t *testing.T) {
	forEachKernel(t, func(t *testing.T, k *Kernel, r *rand.Rand) {
		a, b := make([]int8, 1540), make([]int8, 1540)
		var want int32
		for n := range a {
			if got := k.dot(a[:n], b[:n]); got != want {
				t.Fatalf("length %d: got %d, want %d", n, got, want)
			}
			a[n], b[n] = int8(r.IntN(255)-127), int8(r.IntN(255)-127)
			want += int32(a[n]) * int32(b[n])
		}
		for _, pair := range [][2]int8{{127, 127}, {-127, 127}, {127, -127}, {-127, -127}} {
			got := k.dot(slices.Repeat(pair[:1], 1537), slices.Repeat(pair[1:], 1537))
			if want := 1537 * int32(pair[0]) * int32(pair[1]); got != want {
				t.Errorf("%v repeated: got %d, want %d", pair, got, want)
			}
		}
	})
}

// Assembly checks no bounds, so these must be stopped before it runs.
func TestShapesThatDoNotFitPanic(t *testing.T) {
	r, k := rand.New(rand.NewPCG(1, 2)), Kernels()[0]
	m := random(r, 2, 32, 1)
	for name, call := range map[string]func(){
		"Mul":     func() { k.Mul(new(Matrix), m, new(Packed)) },
		"AddNorm": func() { k.AddNorm(m, m, Norm{m.Row(0), m.Row(0)[:31], 1}) },
		"DotInt8": func() { DotInt8(make([]int8, 64), make([]int8, 32, 64)) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if want := "matrix: " + name; fmt.Sprintf("%.*s", len(want), recover()) != want {
					t.Errorf("no panic that starts with %q", want)
				}
			}()
			call()
		})
	}
}

func BenchmarkMul(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, k := range Kernels() {
		for _, shape := range [][3]int{{240, 384, 1536}, {240, 1536, 384}} {
			b.Run(fmt.Sprint(k.Name, shape), func(b *testing.B) {
				left, columns := random(r, shape[0], shape[1], 1), random(r, shape[2], shape[1], 1)
				var right Packed
				right.Resize(shape[1], shape[2])
				for j := range shape[2] {
					right.SetColumn(j, columns.Row(j))
				}
				var product Matrix
				for b.Loop() {
					k.Mul(&product, left, &right)
				}
				b.ReportMetric(float64(2*shape[0]*shape[1]*shape[2])*float64(b.N)/float64(b.Elapsed()), "GFLOPS")
			})
		}
	}
}

func BenchmarkScan100000Rows(b *testing.B) {
	const width = 384
	rows, query := slices.Repeat([]int8{3, -5}, 100_000*width/2), slices.Repeat([]int8{7}, width)
	for b.Loop() {
		for at := 0; at < len(rows); at += width {
			DotInt8(query, rows[at:at+width])
		}
	}
}
