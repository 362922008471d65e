package tools

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"stele-context/internal/index"
	"stele-context/internal/memory/anchor"
	"stele-context/internal/memory/store"
	"stele-context/internal/query/rank"
	"stele-context/internal/text/terms"
)

const (
	// A stored text matches if it holds goodNoteShare of the query's words.
	goodNoteShare = 0.6
	// maxNoteMatches bounds how many stored texts join a ranking.
	maxNoteMatches = 50
)

// A FoundNote is a stored text that matches a query.
type FoundNote struct {
	// Source is annotation, summary, agent_notes or memory.
	Source       string `json:"source"`
	AnnotationID int    `json:"annotation_id,omitempty"`
	Text         string `json:"text"`
	Stale        bool   `json:"stale,omitempty"`
	Orphaned     bool   `json:"orphaned,omitempty"`
}

// A noteMatch is a found note with the code it concerns, if there is any.
type noteMatch struct {
	FoundNote
	share  float64
	anchor store.Anchor
	// key is a memory chunk's id.
	key   string
	place anchor.Place
}

// A wordSet has a bit for each of a query's first 64 terms.
type wordSet struct {
	splitter terms.Splitter
	ofTerm   map[string]uint64
	// ofWord spares stemming a word twice.
	ofWord map[string]uint64
}

func newWordSet(query string) *wordSet {
	s := &wordSet{ofTerm: map[string]uint64{}, ofWord: map[string]uint64{}}
	for _, word := range terms.Words([]byte(query)) {
		if rank.IsStopWord(word) {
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

// sieve passes every note that could be a good match. A stem may differ from its word in the last letter.
func (s *wordSet) sieve() store.Sieve {
	sieve := store.Sieve{Least: int(goodNoteShare*float64(len(s.ofTerm)) + 0.99)}
	for term := range s.ofTerm {
		if strings.ContainsFunc(term, func(r rune) bool { return r > unicode.MaxASCII }) {
			sieve.Least--
		} else {
			sieve.Texts = append(sieve.Texts, []byte(term[:max(1, len(term)-1)]))
		}
	}
	return sieve
}

// share returns how much of the query a text holds, from 0 to 1.
func (s *wordSet) share(text string) float64 {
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

// matchingTexts returns the stored texts that hold enough of a query, the fullest and shortest first.
func matchingTexts(r recollection, query string) (matches []noteMatch) {
	words := newWordSet(query)
	try := func(found FoundNote, labels []string, a store.Anchor, key string) {
		if share := words.share(found.Text + " " + strings.Join(labels, " ")); share >= goodNoteShare {
			matches = append(matches, noteMatch{FoundNote: found, share: share, anchor: a, key: key})
		}
	}
	for _, n := range r.notes {
		try(FoundNote{Source: "annotation", AnnotationID: n.ID, Text: n.Content}, n.Tags, n.Anchor, "")
	}
	for _, e := range r.enrichments {
		key := ""
		if e.Text != "" {
			key = e.key
		}
		try(FoundNote{Source: "memory", Text: e.Text}, nil, e.Anchor, key)
		try(FoundNote{Source: "summary", Text: e.Summary}, nil, e.Anchor, key)
		try(FoundNote{Source: "agent_notes", Text: e.Notes}, nil, e.Anchor, key)
	}
	slices.SortStableFunc(matches, func(a, b noteMatch) int {
		return cmp.Or(cmp.Compare(b.share, a.share), cmp.Compare(len(a.Text), len(b.Text)))
	})
	return matches
}

// noteMatches places the best matching texts. Those in no file are left out of a narrowed search.
func (c *call) noteMatches(r recollection, query string, wanted func(index.File) bool, narrowed bool) (placed []noteMatch) {
	for _, m := range matchingTexts(r, query) {
		place, found := c.anchors().Find(m.anchor)
		if found && !wanted(place.File) || !found && narrowed {
			continue
		}
		// A note on a whole file stands at its start.
		if found && !place.InChunk && place.File.Chunks() > 0 {
			place.InChunk, place.Chunk = true, place.File.Chunk(0)
		}
		m.place, m.Stale = place, place.Stale && m.Source != "annotation"
		m.Orphaned = !found && m.anchor.Path != "" && !strings.HasPrefix(m.anchor.Path, "memory:")
		if placed = append(placed, m); len(placed) == maxNoteMatches {
			break
		}
	}
	return placed
}
