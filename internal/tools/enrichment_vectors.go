package tools

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"stele-context/internal/index"
	"stele-context/internal/memory/store"
	"stele-context/internal/query/rank"
	"stele-context/internal/text/terms"
)

const (
	maxVectorLength = 16384
	// hashedLength is that of a vector made from text. It is a prime, so that a model's vector is
	// not mistaken for one. Stored vectors depend on it and on slotsPerTerm.
	hashedLength = 1021
	slotsPerTerm = 8
	// minCosine is about four standard deviations of the cosine of two unrelated hashed texts.
	minCosine = 0.12
	// maxVectorSeeds is how many stored vectors stand in for a query.
	maxVectorSeeds = 3
)

// unitVector scales values to length 1.
func unitVector(values []float64) ([]float32, error) {
	if len(values) == 0 || len(values) > maxVectorLength {
		return nil, fmt.Errorf("a vector must have 1 to %d numbers, not %d", maxVectorLength, len(values))
	}
	length := 0.0
	for _, x := range values {
		length = math.Hypot(length, x)
	}
	if length == 0 || math.IsInf(length, 0) {
		return nil, errors.New("the vector has no direction: its numbers are all zero, or too large")
	}
	vector := make([]float32, len(values))
	for i, x := range values {
		vector[i] = float32(x / length)
	}
	return vector, nil
}

// vectorCosine compares two vectors. Those of different lengths have nothing in common.
func vectorCosine(a, b []float32) float64 {
	if len(a) != len(b) {
		return 0
	}
	var dot, aa, bb float64
	for i := range a {
		x, y := float64(a[i]), float64(b[i])
		dot, aa, bb = dot+x*y, aa+x*x, bb+y*y
	}
	if dot == 0 {
		return 0
	}
	return dot / math.Sqrt(aa*bb)
}

// distinctTerms returns the ranking terms of a text, without those of stop words.
func distinctTerms(text string) map[string]bool {
	found := map[string]bool{}
	var splitter terms.Splitter
	for _, word := range terms.Words([]byte(text)) {
		if !rank.IsStopWord(word) {
			splitter.Terms(word, func(term []byte) { found[string(term)] = true })
		}
	}
	return found
}

// hashedVector adds or takes one in a few slots for each term, so that texts which share terms point
// the same way. It is nil for a text without terms.
func hashedVector(text string) []float32 {
	values := make([]float64, hashedLength)
	for term := range distinctTerms(text) {
		slots := rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(term))), uint64(len(term)))
		for range slotsPerTerm {
			n := slots.Uint64()
			values[(n>>1)%hashedLength] += float64(n&1)*2 - 1
		}
	}
	vector, _ := unitVector(values) // Its only possible complaint is that there are no terms.
	return vector
}

// vectorMatches returns the chunks whose stored vectors are closest to a query, best first. No model
// can embed the query, so the vectors of the records that best match its words stand in for it.
func (c *call) vectorMatches(query string, limit int) ([]index.Chunk, error) {
	var enriched map[index.ChunkID]Enriched
	var memories []store.Enrichment
	err := c.recall(func(tx *store.Tx) error {
		for key, e := range store.Enrichments.All(tx) {
			if len(e.Vector) == 0 {
				continue
			}
			if isMemoryChunk(key, e) {
				memories = append(memories, e)
			} else if enriched == nil {
				enriched = c.allEnriched(tx)
			}
		}
		return nil
	})
	maps.DeleteFunc(enriched, func(_ index.ChunkID, e Enriched) bool { return len(e.Vector) == 0 })
	if err != nil || len(enriched) == 0 {
		return nil, err
	}
	probes := append(c.seedVectors(query, enriched, memories), hashedVector(query))
	var matches []index.Chunk
	closeness := map[index.ChunkID]float64{}
	for id, e := range enriched {
		for _, probe := range probes {
			// Rounding makes equally close chunks tie, so that their order is that of their paths.
			closeness[id] = max(closeness[id], round(vectorCosine(probe, e.Vector), 6))
		}
		if closeness[id] >= minCosine {
			matches = append(matches, c.view.Chunk(id))
		}
	}
	slices.SortFunc(matches, func(a, b index.Chunk) int {
		return cmp.Or(cmp.Compare(closeness[b.ID], closeness[a.ID]), index.ByPath(a.File, b.File), a.StartLine-b.StartLine)
	})
	return matches[:min(len(matches), limit)], nil
}

// seedVectors returns the vectors of the records that, with their code, hold the most terms of a query.
func (c *call) seedVectors(query string, enriched map[index.ChunkID]Enriched, memories []store.Enrichment) [][]float32 {
	wanted := distinctTerms(query)
	inCode := map[index.ChunkID][]string{}
	for term := range wanted {
		for _, p := range c.view.AppendPostings(nil, term, index.Anywhere) {
			if _, ok := enriched[p.Chunk]; ok {
				inCode[p.Chunk] = append(inCode[p.Chunk], term)
			}
		}
	}
	var seeds []store.Enrichment
	most := 1
	consider := func(e store.Enrichment, codeTerms []string) {
		said, held := distinctTerms(e.Summary+" "+e.Notes+" "+e.Text), 0
		for term := range wanted {
			if said[term] || slices.Contains(codeTerms, term) {
				held++
			}
		}
		if held > most {
			most, seeds = held, nil
		}
		if held == most {
			seeds = append(seeds, e)
		}
	}
	for id, e := range enriched {
		consider(e.Enrichment, inCode[id])
	}
	for _, e := range memories {
		consider(e, nil)
	}
	slices.SortFunc(seeds, func(a, b store.Enrichment) int {
		return cmp.Or(cmp.Compare(a.Anchor.Path, b.Anchor.Path), a.Anchor.Line-b.Anchor.Line)
	})
	var vectors [][]float32
	for _, e := range seeds[:min(len(seeds), maxVectorSeeds)] {
		vectors = append(vectors, e.Vector)
	}
	return vectors
}
