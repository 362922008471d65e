package grep

import (
	"bytes"
	"slices"
	"sort"

	"stele-context/internal/extract"
	"stele-context/internal/lang"
	"stele-context/internal/terms"
)

// A Class says what sort of text a match lies in.
type Class string

// The classes of match.
const (
	Definition Class = "definition"
	Import     Class = "import"
	Comment    Class = "comment"
	String     Class = "string"
	Code       Class = "code"
	Blank      Class = "blank"
)

// A Source tells where in the structure of one file its matches lie.
type Source struct {
	outline lang.Outline
	spans   []lang.Span
}

// NewSource reads the structure of the file that holds a match.
func NewSource(m Match) *Source {
	f := m.Chunk.File
	s := &Source{outline: f.Outline()}
	if f.Traits()&extract.Minified == 0 {
		_, s.spans = new(lang.Scanner).Mask(f.Language(), m.Text)
	}
	return s
}

// Scope names the innermost definition that holds a match, as Type.method, or returns "".
func (s *Source) Scope(m Match) string {
	for _, symbol := range slices.Backward(s.outline.Symbols) { // children follow their parents
		if m.Line < symbol.Start || m.Line > symbol.End {
			continue
		}
		if symbol.Owner != "" {
			return symbol.Owner + "." + symbol.Name
		}
		return symbol.Name
	}
	return ""
}

// Classify returns the class of a match.
func (s *Source) Classify(m Match) Class {
	from, to := lineStart(m.Text, m.Start), lineEnd(m.Text, m.Start)
	if len(bytes.TrimSpace(m.Text[from:to])) == 0 {
		return Blank
	}
	// A match that starts in white space is judged by what follows it.
	at := min(to-len(bytes.TrimLeft(m.Text[m.Start:to], " \t")), to-1)
	i := sort.Search(len(s.spans), func(i int) bool { return s.spans[i].End > at })
	masked := i < len(s.spans) && s.spans[i].Start <= at
	switch {
	case masked && s.spans[i].Comment:
		return Comment
	case slices.ContainsFunc(s.outline.Imports, func(imp lang.Import) bool { return imp.Line == m.Line }):
		return Import
	case masked:
		return String
	case s.defines(m, from, to):
		return Definition
	}
	return Code
}

// defines reports whether the match touches the name that its line defines. A parameter's type
// or a receiver on that line is a use.
func (s *Source) defines(m Match, from, to int) bool {
	for _, symbol := range s.outline.Symbols {
		if symbol.Line != m.Line {
			continue
		}
		at := indexName(m.Text[from:to], symbol.Name)
		if at >= 0 && m.Start < from+at+len(symbol.Name) && m.End > from+at {
			return true
		}
	}
	return false
}

// indexName prefers a whole word, since the receiver in (r *Reader) Read also holds the name.
func indexName(line []byte, name string) int {
	for at, word := range terms.Words(line) {
		if string(word) == name {
			return at
		}
	}
	return bytes.Index(line, []byte(name))
}
