package search

import (
	"strings"

	"stele-context/internal/terms"
)

// A term counts as a short form of a longer one from minPrefix bytes on.
const minPrefix = 4

// A matcher finds a query's concepts in names and text. It is not safe for concurrent use.
type matcher struct {
	query *Query
	// initials has the first byte of every concept, which spares stemming most words.
	initials [256]bool
	parts    [][]byte
	term     []byte
}

func newMatcher(q *Query) *matcher {
	m := &matcher{query: q}
	for _, c := range q.concepts {
		first := strings.TrimPrefix(c.term, string(terms.CompoundMark))[0]
		m.initials[first] = true
		if 'a' <= first && first <= 'z' {
			m.initials[first-'a'+'A'] = true
		}
	}
	return m
}

// part returns the concepts that one part of a word stands for, and how well.
func (m *matcher) part(part []byte) (set conceptSet, worth float32) {
	if part[0] < 0x80 && !m.initials[part[0]] {
		return 0, 0
	}
	m.term = terms.AppendTerm(m.term[:0], part)
	for i := range m.query.concepts {
		c := &m.query.concepts[i]
		switch {
		case c.term == string(m.term) || c.isCompound() && c.term[1:] == string(m.term):
			return c.covers, 1
		case worth == 0 && !c.isCompound() && isShortForm(c.term, m.term):
			set, worth = c.covers, looseShare
		}
	}
	return set, worth
}

func isShortForm(term string, other []byte) bool {
	n := min(len(term), len(other))
	return n >= minPrefix && term[:n] == string(other[:n])
}

// name returns the concepts in a name, and the share of the name's parts that they account for.
func (m *matcher) name(name string) (set conceptSet, share float32) {
	m.parts = m.parts[:0]
	for _, word := range terms.Words([]byte(name)) {
		m.parts = terms.AppendParts(m.parts, word)
	}
	if len(m.parts) > 1 {
		m.term = terms.AppendCompound(m.term[:0], m.parts)
		for i := range m.query.concepts {
			if c := &m.query.concepts[i]; c.term == string(m.term) || c.term == string(m.term[1:]) {
				return c.covers, 1
			}
		}
	}
	for _, part := range m.parts {
		matched, worth := m.part(part)
		set |= matched
		share += worth / float32(len(m.parts))
	}
	return set, share
}

// each visits the concepts of every part of every word of text; a part that has none gives 0.
func (m *matcher) each(text []byte, visit func(conceptSet)) {
	for _, word := range terms.Words(text) {
		m.parts = terms.AppendParts(m.parts[:0], word)
		for _, part := range m.parts {
			set, _ := m.part(part)
			visit(set)
		}
	}
}

// proximity returns the share of the query's neighbouring words that are also close in text.
func (m *matcher) proximity(text []byte) float32 {
	sequence := m.query.sequence
	if len(sequence) < 2 {
		return 0
	}
	near := make([]bool, len(sequence)-1)
	var last, beforeLast conceptSet
	m.each(text, func(set conceptSet) {
		if recent := last | beforeLast | set; set != 0 {
			for i := range near {
				pair := conceptSet(1)<<sequence[i] | 1<<sequence[i+1]
				near[i] = near[i] || recent&pair == pair && set&pair != 0
			}
		}
		last, beforeLast = set, last
	})
	count := 0
	for _, isNear := range near {
		if isNear {
			count++
		}
	}
	return float32(count) / float32(len(near))
}
