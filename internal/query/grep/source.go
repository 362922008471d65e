package grep

import (
	"bytes"
	"slices"
	"sort"

	"stele-context/internal/extract"
	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
	"stele-context/internal/text/terms"
	"stele-context/internal/text/textfile"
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

// A Source tells where matches lie in the structure of their files. It keeps what it learnt of the
// latest file. The zero value is ready, for the matches of one view.
type Source struct {
	file    index.File
	outline lang.Outline
	// spans are the file's comments and strings, once masked is set.
	spans   []lang.Span
	masked  bool
	scanner lang.Scanner
}

func (s *Source) enter(m Match) {
	if f := m.Chunk.File; f != s.file {
		s.file, s.outline = f, f.Outline()
		s.spans, s.masked = nil, f.Traits()&extract.Minified != 0
	}
}

// Scope names the innermost definition that holds a match, as Type.method, or returns "".
func (s *Source) Scope(m Match) string {
	s.enter(m)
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
	if s.enter(m); !s.masked {
		_, s.spans = s.scanner.Mask(s.file.Language(), m.Text)
		s.masked = true
	}
	from, to := lineStart(m.Text, m.Start), textfile.LineEnd(m.Text, m.Start)
	if len(bytes.TrimSpace(m.Text[from:to])) == 0 {
		return Blank
	}
	// A match that starts in white space is judged by what follows it.
	at := min(to-len(bytes.TrimLeft(m.Text[m.Start:to], " \t")), to-1)
	i := sort.Search(len(s.spans), func(i int) bool { return s.spans[i].End > at })
	inSpan := i < len(s.spans) && s.spans[i].Start <= at
	switch {
	case inSpan && s.spans[i].Comment:
		return Comment
	case slices.ContainsFunc(s.outline.Imports, func(imp lang.Import) bool { return imp.Line == m.Line }):
		return Import
	case inSpan:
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
