package grep

import (
	"bytes"
	"slices"
	"sort"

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

// A Source tells where in the structure of one file a match lies.
type Source struct {
	text    []byte
	outline lang.Outline
	spans   []lang.Span
}

// NewSource scans the text of the file at path.
func NewSource(path string, text []byte) *Source {
	var scanner lang.Scanner
	language := lang.Detect(path, text)
	_, spans := scanner.Mask(language, text)
	spans = slices.Clone(spans) // the scanner reuses its buffers
	return &Source{text: text, spans: spans, outline: scanner.Outline(language, text)}
}

// Scope names the innermost definition that holds a line, as Type.method, or returns "".
func (s *Source) Scope(line int) string {
	for _, symbol := range slices.Backward(s.outline.Symbols) { // children follow their parents
		if line < symbol.Start || line > symbol.End {
			continue
		}
		if symbol.Owner != "" {
			return symbol.Owner + "." + symbol.Name
		}
		return symbol.Name
	}
	return ""
}

// Classify returns the class of the match at text[start:end], which starts on the given line.
func (s *Source) Classify(start, end, line int) Class {
	from, to := lineStart(s.text, start), lineEnd(s.text, start)
	if len(bytes.TrimSpace(s.text[from:to])) == 0 {
		return Blank
	}
	// A match that starts in white space is judged by what follows it.
	at := min(to-len(bytes.TrimLeft(s.text[start:to], " \t")), to-1)
	i := sort.Search(len(s.spans), func(i int) bool { return s.spans[i].End > at })
	masked := i < len(s.spans) && s.spans[i].Start <= at
	switch {
	case masked && s.spans[i].Comment:
		return Comment
	case slices.ContainsFunc(s.outline.Imports, func(imp lang.Import) bool { return imp.Line == line }):
		return Import
	case masked:
		return String
	case s.defines(line, start, end):
		return Definition
	}
	return Code
}

// defines reports whether the match touches the name that its line defines. A parameter's type
// or a receiver on that line is a use.
func (s *Source) defines(line, start, end int) bool {
	from := lineStart(s.text, start)
	for _, symbol := range s.outline.Symbols {
		if symbol.Line != line {
			continue
		}
		at := indexName(s.text[from:lineEnd(s.text, start)], symbol.Name)
		if at >= 0 && start < from+at+len(symbol.Name) && end > from+at {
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
