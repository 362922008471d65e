package rif

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"
)

func randomUnit(random *rand.Rand, size int) []float32 {
	v := make([]float32, size)
	for i := range v {
		v[i] = float32(random.NormFloat64())
	}
	return normalise(v)
}

func TestBindingIsCircularConvolution(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range []int{1, 2, 7, 50, 384} {
		s, filler := newSpace(make([]float32, size)), randomUnit(random, size)
		invert := func(spectrum []complex128) []complex128 {
			v := make([]complex128, size)
			for j := range v {
				for k, c := range spectrum {
					v[j] += c * cmplx.Rect(1/float64(size), 2*math.Pi*float64(j*k)/float64(size))
				}
			}
			return v
		}
		role := invert(s.roles[Var])
		for j, got := range invert(s.encode([]Pair{{Var, "a"}}, map[string][]float32{"a": filler})) {
			var want float64
			for k := range size {
				want += real(role[k]) * float64(filler[(j-k+size)%size])
			}
			if cmplx.Abs(got-complex(want, 0)) > 1e-9 {
				t.Fatalf("size %d, place %d: got %v, want %v", size, j, got, want)
			}
		}
	}
}

func TestARoleKeepsCosinesAndTwoRolesAreNearlyOrthogonal(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, size := range []int{256, 384, 1024, 1536} {
		s := newSpace(make([]float32, size))
		for role := range roleCount {
			a, b := randomUnit(random, size), randomUnit(random, size)
			bind := func(r Role, v []float32) []complex128 {
				return s.encode([]Pair{{r, "v"}}, map[string][]float32{"v": v})
			}
			var want float64
			for i := range a {
				want += float64(a[i] * b[i])
			}
			if got := cosine(bind(role, a), bind(role, b)); math.Abs(got-want) > 1e-5 {
				t.Errorf("size %d, %s: cosine %v became %v", size, role, want, got)
			}
			for other := range role {
				if got := cosine(bind(role, a), bind(other, a)); math.Abs(got) > 4/math.Sqrt(float64(size)) {
					t.Errorf("size %d: %s and %s have cosine %v", size, role, other, got)
				}
			}
		}
	}
}
