package rank

import "stele-context/internal/text/terms"

// A TermSet is the distinct terms of a text, without stop words. It scores texts that no index holds.
type TermSet map[string]bool

// TermsOf returns the terms of a text.
func TermsOf(text string) TermSet {
	set := TermSet{}
	var splitter terms.Splitter
	for _, word := range terms.Words([]byte(text)) {
		if !IsStopWord(word) {
			splitter.Terms(word, func(term []byte) { set[string(term)] = true })
		}
	}
	return set
}

// ShareIn returns the share of the set's terms that a text has, from 0 to 1.
func (s TermSet) ShareIn(text string) float64 {
	found := 0
	for term := range TermsOf(text) {
		if s[term] {
			found++
		}
	}
	return float64(found) / float64(max(1, len(s)))
}
