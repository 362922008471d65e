package rank

import (
	"maps"
	"math/bits"
	"slices"

	"stele-context/internal/text/terms"
)

// A WordSet scores texts that are not in the index by how many of a query's first 64 terms they
// hold. It is not safe for concurrent use.
type WordSet struct {
	splitter terms.Splitter
	// ofTerm has a bit for each term.
	ofTerm map[string]uint64
	// ofWord spares stemming a word twice.
	ofWord map[string]uint64
}

// NewWordSet returns the set of a query's terms, without those of stop words.
func NewWordSet(query string) *WordSet {
	s := &WordSet{ofTerm: map[string]uint64{}, ofWord: map[string]uint64{}}
	for _, word := range terms.Words([]byte(query)) {
		if IsStopWord(word) {
			continue
		}
		s.splitter.Terms(word, func(term []byte) {
			if term[0] != terms.CompoundMark && s.ofTerm[string(term)] == 0 && len(s.ofTerm) < 64 {
				s.ofTerm[string(term)] = 1 << len(s.ofTerm)
			}
		})
	}
	return s
}

// Terms returns the query's terms, in no fixed order.
func (s *WordSet) Terms() []string { return slices.Collect(maps.Keys(s.ofTerm)) }

// Share returns how much of the query a text holds, from 0 to 1.
func (s *WordSet) Share(text string) float64 {
	var held uint64
	for _, word := range terms.Words([]byte(text)) {
		set, ok := s.ofWord[string(word)]
		if !ok {
			s.splitter.Terms(word, func(term []byte) { set |= s.ofTerm[string(term)] })
			s.ofWord[string(word)] = set
		}
		held |= set
	}
	return float64(bits.OnesCount64(held)) / float64(max(1, len(s.ofTerm)))
}
