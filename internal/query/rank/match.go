package rank

import (
	"bytes"
	"slices"
	"strings"

	"stele-context/internal/text/terms"
)

const (
	// A term counts as a short form of a longer one from minPrefix bytes on.
	minPrefix = 4
	// A run of minPhrase words is a quotation and not chance, and one of fullPhrase is surely one.
	minPhrase, fullPhrase = 4, 7
)

// A matcher finds a query's concepts in names and text. It is not safe for concurrent use.
type matcher struct {
	query *Query
	// initials has the first byte of every spelling of a concept, which spares stemming most words.
	initials [256]bool
	known    map[string]partMatch
	parts    [][]byte
	term     []byte
}

// A partMatch is the concepts that one part of a word stands for, and how well.
type partMatch struct {
	set   conceptSet
	worth float32
}

func newMatcher(q *Query) *matcher {
	m := &matcher{query: q, known: map[string]partMatch{}}
	for _, c := range q.concepts {
		for _, term := range append([]string{strings.TrimPrefix(c.term, string(terms.CompoundMark))}, c.relatives...) {
			m.initials[term[0]|0x20] = true
		}
	}
	return m
}

func (m *matcher) part(part []byte) (match partMatch) {
	if part[0] < 0x80 && !m.initials[part[0]|0x20] {
		return match
	}
	match, ok := m.known[string(part)]
	if ok {
		return match
	}
	m.term = terms.AppendTerm(m.term[:0], part)
	term := string(m.term)
	for i := range m.query.concepts {
		c := &m.query.concepts[i]
		if c.term == term || c.isCompound() && c.term[1:] == term {
			match = partMatch{c.covers, 1}
			break
		}
		if match.worth == 0 && !c.isCompound() && (isShortForm(c.term, term) || slices.Contains(c.relatives, term)) {
			match = partMatch{c.covers, looseInName}
		}
	}
	m.known[string(part)] = match
	return match
}

func isShortForm(a, b string) bool {
	n := min(len(a), len(b))
	return n >= minPrefix && a[:n] == b[:n]
}

// A nameFit is how a name and a query agree.
type nameFit struct {
	set conceptSet
	// share is how much of the name the query accounts for, and extras counts the telling parts it does not.
	share, extras float32
	// whole says that the query is just the words of the name.
	whole bool
}

func (m *matcher) name(name string) (fit nameFit) {
	m.parts = m.parts[:0]
	for _, word := range terms.Words([]byte(name)) {
		m.parts = terms.AppendParts(m.parts, word)
	}
	equal := func(part []byte, word string) bool { return bytes.EqualFold(part, []byte(word)) }
	fit.whole = len(m.parts) > 0 && slices.EqualFunc(m.parts, m.query.parts, equal)
	if len(m.parts) > 1 {
		m.term = terms.AppendCompound(m.term[:0], m.parts)
		for i := range m.query.concepts {
			if c := &m.query.concepts[i]; c.term == string(m.term) || c.term == string(m.term[1:]) {
				return nameFit{set: c.covers, share: 1, whole: fit.whole}
			}
		}
	}
	for _, part := range m.parts {
		match, is := m.part(part), func(word string) bool { return equal(part, word) }
		switch {
		case match.worth > 0:
		case slices.ContainsFunc(m.query.parts, is):
			match.worth = 1 // A stop word or a single letter.
		case !slices.ContainsFunc(nameFillers, is):
			fit.extras++
		}
		fit.set |= match.set
		fit.share += match.worth / float32(len(m.parts))
	}
	return fit
}

// each visits every part of every word of text.
func (m *matcher) each(text []byte, visit func(part []byte)) {
	for _, word := range terms.Words(text) {
		m.parts = terms.AppendParts(m.parts[:0], word)
		for _, part := range m.parts {
			visit(part)
		}
	}
}

// order returns the share of the query's neighbouring words that are also close in text, and how
// far text quotes the query word for word.
func (m *matcher) order(text []byte) (near, quoted float32) {
	sequence, words := m.query.sequence, m.query.parts[:min(len(m.query.parts), maxConcepts)]
	if len(sequence) < 2 {
		return 0, 0
	}
	pairs := make([]bool, min(len(sequence), maxConcepts)-1)
	var last, beforeLast conceptSet
	// runs[i] is how many words in a row have matched, ending with the query's word i.
	runs, longest := make([]int, len(words)+1), 0
	m.each(text, func(part []byte) {
		set := m.part(part).set
		for i := 0; set != 0 && i < len(pairs); i++ {
			pair := conceptSet(1)<<sequence[i] | 1<<sequence[i+1]
			pairs[i] = pairs[i] || (last|beforeLast|set)&pair == pair && set&pair != 0
		}
		last, beforeLast = set, last
		if len(part) == 1 && part[0] > '9' && part[0]|0x20 != 'a' {
			return // Such as the s of %s.
		}
		for i := len(words) - 1; i >= 0 && len(words) >= minPhrase; i-- {
			if runs[i+1] = 0; len(part) == len(words[i]) && bytes.EqualFold(part, []byte(words[i])) {
				runs[i+1] = runs[i] + 1
				for j := i - 1; j >= 0 && m.query.mayBeValue[j]; j-- {
					runs[i+1] = max(runs[i+1], runs[j]+1)
				}
				longest = max(longest, runs[i+1])
			}
		}
	})
	for _, isNear := range pairs {
		near += flag(isNear) / float32(len(pairs))
	}
	if longest < minPhrase {
		return near, 0
	}
	return near, min(1, float32(longest-minPhrase+1)/float32(fullPhrase-minPhrase+1))
}
