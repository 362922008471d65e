package rank

import (
	"cmp"

	"stele-context/internal/index"
)

const (
	// DefaultSearchAlpha is the search_alpha that stands for the shipped weight of vectors.
	DefaultSearchAlpha = 0.42
	// staticStrength lowers that weight for a static model, whose cosines say less.
	staticStrength = 0.3
)

// NewMeaning weighs a query's cosines by the user's search_alpha and the kind of model.
func NewMeaning(cosines []float32, alpha float64, static bool) *Meaning {
	m := &Meaning{Cosines: cosines, Strength: alpha / DefaultSearchAlpha}
	if static {
		m.Strength *= staticStrength
	}
	return m
}

// AddSummary lets the cosine of a chunk's summary stand for the chunk's own, if it is higher.
func (m *Meaning) AddSummary(id index.ChunkID, cosine float32) {
	// Less, unlike <, puts any cosine above the NaN of a chunk that has no vector, such as an image.
	if cmp.Less(m.Cosines[id], cosine) {
		m.Cosines[id] = cosine
	}
}
