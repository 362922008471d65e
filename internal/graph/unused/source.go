package unused

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
	"stele-context/internal/text/terms"
)

// A source is the text of one file.
type source struct {
	// code is text with its comments and the contents of its strings blanked.
	text, code string
	starts     []int
	// exportLines are those of the file's export lists.
	exportLines map[int]bool
	// quoted has the lines of each word that a program may act on: see [actedOn].
	quoted map[string][]int
}

func (j *Judge) source(f index.File) *source {
	if s := j.sources[f.ID]; s != nil {
		return s
	}
	if j.code.IsCancelled() {
		return &source{starts: []int{0}}
	}
	text, err := j.reader.Text(f)
	j.err = cmp.Or(j.err, err)
	s := &source{text: string(text), starts: []int{0}, exportLines: map[int]bool{}, quoted: map[string][]int{}}
	for line := range strings.Lines(s.text) {
		s.starts = append(s.starts, s.starts[len(s.starts)-1]+len(line))
	}
	code, spans := actedOn(f.Language(), text)
	s.code = string(code)
	if lists := conventionsOf(f).exportLists; lists != nil {
		for _, at := range lists().FindAllStringIndex(s.code, -1) {
			for line := s.lineAt(at[0]); line <= s.lineAt(at[1]-1); line++ {
				s.exportLines[line] = true
			}
		}
	}
	imports := f.Header().Imports
	for _, span := range spans {
		line := s.lineAt(span.Start)
		isPath := func(i lang.Import) bool { return i.Path == strings.Trim(s.text[span.Start:span.End], `"'<>`) }
		if span.Comment || s.exportLines[line] || slices.ContainsFunc(imports, isPath) {
			continue
		}
		for at, word := range terms.Words(text[span.Start:span.End]) {
			s.quoted[string(word)] = append(s.quoted[string(word)], s.lineAt(span.Start+at))
		}
	}
	j.sources[f.ID] = s
	return s
}

var (
	// templateTags finds what an engine fills in when a document is a template, as a mail's text often is.
	templateTags = lazy(`(?s)\{\{.*?\}\}|\{%.*?%\}|<%.*?%>|\$\{.*?\}`)
	// mdxCode finds the statements, components and expressions of MDX.
	mdxCode = lazy(`(?m)^(import|export)\b.*|<[A-Z][\w.]*|\{[^}]*\}`)
)

// actedOn returns a file's code and the spans in which a program may look a name up: the strings of
// code, the template tags of a document, and all of any other file. Spans of comments are marked.
func actedOn(l *lang.Language, text []byte) (code []byte, spans []lang.Span) {
	switch l.Class {
	case lang.Code:
		return new(lang.Scanner).Mask(l, text)
	case lang.Docs:
		tags := templateTags
		if l.Name == "mdx" {
			tags = mdxCode
		}
		for _, at := range tags().FindAllIndex(text, -1) {
			spans = append(spans, lang.Span{Start: at[0], End: at[1]})
		}
		return text, spans
	}
	return text, []lang.Span{{End: len(text)}}
}

func (s *source) lineAt(offset int) int { return sort.SearchInts(s.starts, offset+1) }

// lines cuts some lines, with both ends, out of the text or the code.
func (s *source) lines(of string, first, last int) string {
	end := len(s.starts) - 1
	return of[s.starts[min(first-1, end)]:s.starts[min(last, end)]]
}
