package lookup

import (
	"strings"

	"stele-context/internal/extract/lang"
)

// A Snippet is a piece of code without comments, and the same with its strings blanked.
type Snippet struct{ Text, Code string }

// SnippetIn returns source, which is in the language of that name, as a snippet.
func SnippetIn(language, source string) Snippet {
	text := []byte(source)
	code, spans := new(lang.Scanner).Mask(lang.ByName(language), text)
	for _, span := range spans {
		if span.Comment {
			copy(text[span.Start:span.End], code[span.Start:])
		}
	}
	return Snippet{string(text), string(code)}
}

// Slice returns a part without the blanks around it.
func (s Snippet) Slice(start, end int) Snippet {
	part := s.Text[start:end]
	start += len(part) - len(strings.TrimLeft(part, " \t\n"))
	end = start + len(strings.Trim(part, " \t\n"))
	return Snippet{s.Text[start:end], s.Code[start:end]}
}

// Items splits the bracketed list that s starts with.
func (s Snippet) Items() (items []Snippet, rest Snippet) {
	depth, start := 0, 1
	for i, c := range []byte(s.Code) {
		switch c {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
		if depth == 0 && i > 0 {
			return append(items, s.Slice(start, i)), s.Slice(i+1, len(s.Code))
		}
		if depth == 1 && c == ',' {
			items, start = append(items, s.Slice(start, i)), i+1
		}
	}
	return items, Snippet{}
}

// Property splits "key: value".
func (s Snippet) Property() (key string, value Snippet) {
	colon := strings.IndexByte(s.Code, ':')
	if colon < 0 {
		return "", Snippet{}
	}
	return strings.Trim(s.Slice(0, colon).Text, `"'`), s.Slice(colon+1, len(s.Code))
}

// Literal returns the contents of a snippet that is one string, or "".
func (s Snippet) Literal() string {
	if n := len(s.Code); n > 2 && strings.ContainsAny(s.Code[:1], "\"'`") && strings.TrimSpace(s.Code[1:n-1]) == "" {
		return s.Text[1 : n-1]
	}
	return ""
}
