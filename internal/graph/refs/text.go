package refs

import (
	"bytes"
	"slices"
	"sort"
	"unicode/utf8"

	"stele-context/internal/extract"
	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
	"stele-context/internal/text/terms"
	"stele-context/internal/text/textfile"
)

// isCode reports whether the words of a file may be uses. Those of data are, for targets in data.
func (s *search) isCode(f index.File) bool {
	l := f.Language()
	return f.Traits()&extract.Minified == 0 && (l.Class == lang.Code || slices.ContainsFunc(s.Targets, func(t resolve.Definition) bool {
		return t.File.Language().Family == l.Family && l.Class == lang.Data
	}))
}

// A sourceText is read and masked at most once, however many searches look at it.
type sourceText struct {
	file     index.File
	text     []byte
	spans    []lang.Span
	isMasked bool
}

// searchText accounts for the lines that hold the name and have no stored reference to it. It
// returns others with those that are code: locals, labels and the definitions of namesakes.
func (s *search) searchText(source *sourceText, usage *Usage, others []int) (_ []int, err error) {
	if source.text == nil {
		reader := index.NewTextReader(s.Files)
		defer reader.Close()
		if source.text, err = reader.Text(source.file); err != nil {
			return nil, err
		}
	}
	f, l, text := source.file, source.file.Language(), source.text
	known, defined := map[int]bool{}, map[int]bool{}
	for _, line := range others {
		known[line] = true
	}
	for _, ref := range usage.References {
		known[ref.Line] = true
	}
	for _, symbol := range f.SymbolsWith(s.Name) {
		defined[symbol.Line] = defined[symbol.Line] || lang.LastSegment(symbol.Name) == s.Name
	}
	var mentioned []int
	line, counted := 1, 0
	for _, at := range occurrences(text, s.Name, l.Rules.FoldCase) {
		line, counted = line+bytes.Count(text[counted:at], []byte("\n")), at
		switch {
		case known[line]:
			continue
		case !s.isCode(f):
			mentioned = append(mentioned, line)
			continue
		case defined[line]:
			others = append(others, line)
			continue
		case !source.isMasked:
			_, source.spans = new(lang.Scanner).Mask(l, text)
			source.isMasked = true
		}
		switch {
		case isText(l, text, source.spans, at):
			mentioned = append(mentioned, line)
		case l.StoresEvery(s.Name) || !s.sharesLanguage(f) || isPartOfWord(l, text, at, at+len(s.Name)):
			others = append(others, line)
		default:
			usage.References = append(usage.References, Reference{File: f, Line: line, Role: Use, Through: resolve.Same, Arguments: -1})
		}
	}
	if s.Text {
		usage.Mentions = []Mention{{f, mentioned}}
	}
	return others, nil
}

// isText reports whether an offset lies in a comment, or in a string that does not expand it.
func isText(l *lang.Language, text []byte, spans []lang.Span, at int) bool {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > at })
	if i == len(spans) || spans[i].Start > at {
		return false
	}
	sigil := l.Rules.Sigil
	return spans[i].Comment || sigil == "" || !bytes.HasSuffix(bytes.TrimSuffix(text[:at], []byte("{")), []byte(sigil))
}

// isPartOfWord reports whether the language's names go on past a word, as those with dashes do.
func isPartOfWord(l *lang.Language, text []byte, start, end int) bool {
	before, after := textfile.ByteAt(text, start-1), textfile.ByteAt(text, end)
	return string(before) != l.Rules.Sigil && (l.IsWordByte(before) || l.IsWordByte(after))
}

// occurrences returns the offsets at which name stands as a whole word, as grep -w sees words.
func occurrences(text []byte, name string, foldCase bool) (offsets []int) {
	needle := []byte(name)
	if foldCase {
		text, needle = lowerASCII(text), lowerASCII(needle)
	}
	for from := 0; len(needle) > 0; {
		i := bytes.Index(text[from:], needle)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(needle)
		before, _ := utf8.DecodeLastRune(text[:start])
		after, _ := utf8.DecodeRune(text[end:])
		if !(terms.IsWordRune(rune(needle[0])) && terms.IsWordRune(before)) && !(terms.IsWordRune(rune(needle[len(needle)-1])) && terms.IsWordRune(after)) {
			offsets = append(offsets, start)
		}
		from = end
	}
	return offsets
}

func lowerASCII(text []byte) []byte {
	lower := bytes.Clone(text)
	for i, c := range lower {
		if 'A' <= c && c <= 'Z' {
			lower[i] = c | 0x20
		}
	}
	return lower
}
