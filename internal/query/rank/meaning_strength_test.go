package rank

import (
	"math"
	"slices"
	"testing"

	"stele-context/internal/index"
)

func TestVectorsCountByAlphaAndLessForAStaticModel(t *testing.T) {
	got := []float64{NewMeaning(nil, 0.42, false).Strength, NewMeaning(nil, 0.84, false).Strength, NewMeaning(nil, 0.42, true).Strength}
	if !slices.Equal(got, []float64{1, 2, 0.3}) {
		t.Errorf("got %v", got)
	}
}

func TestASummaryOnlyRaisesACosine(t *testing.T) {
	m := NewMeaning([]float32{0.25, 0.75, float32(math.NaN())}, DefaultSearchAlpha, false)
	for id := range index.ChunkID(3) {
		m.AddSummary(id, 0.5)
	}
	if !slices.Equal(m.Cosines, []float32{0.5, 0.75, 0.5}) {
		t.Errorf("got %v", m.Cosines)
	}
}
