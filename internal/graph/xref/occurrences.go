package xref

import (
	"bytes"
	"sort"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/text/textfile"
)

// find returns the offsets at which name stands as a whole word.
func (d *dialect) find(text []byte, name string) (offsets []int) {
	needle := []byte(name)
	if d.foldCase {
		text, needle = lowerASCII(text), lowerASCII(needle)
	}
	for from := 0; len(needle) > 0; {
		i := bytes.Index(text[from:], needle)
		if i < 0 {
			break
		}
		start, end := from+i, from+i+len(needle)
		joinsBefore := d.isWordByte(needle[0]) && d.isWordByte(textfile.ByteAt(text, start-1)) &&
			!bytes.HasSuffix(text[:start], []byte("::$")) // PHP's static property
		if !joinsBefore && !(d.isWordByte(needle[len(needle)-1]) && d.isWordByte(textfile.ByteAt(text, end))) {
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

// expandsAt reports whether the name at an offset is a variable that its string expands.
func (d *dialect) expandsAt(text []byte, spans []lang.Span, at int) bool {
	if !d.expands || textfile.ByteAt(text, at-1) != '$' && !bytes.HasSuffix(text[:at], []byte("${")) {
		return false
	}
	return inString(spans, at)
}

// inString reports whether a masked offset is in a string and not in a comment.
func inString(spans []lang.Span, at int) bool {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > at })
	return i < len(spans) && !spans[i].Comment
}

// shortName returns the part of a name that its uses spell, or "": name for Ruby's name=, and Route
// for C#'s RouteAttribute.
func shortName(q Query) string {
	if len(q.Targets) == 0 {
		return ""
	}
	suffix := map[string]string{"ruby": "=", "csharp": "Attribute"}[q.Targets[0].File.Language().Name]
	if short := strings.TrimSuffix(q.Name, suffix); short != q.Name && short != "" && dialects[""].isWordByte(short[0]) {
		return short
	}
	return ""
}

// usesShortNameAt reports whether the word at i is an assigned member in Ruby, or an attribute in C#.
func (s *source) usesShortNameAt(i int) bool {
	if s.in("ruby") {
		compound := s.isKind(i+1, "o+-*/|&") && s.kind(i+2) == '=' || s.is(i+1, "||=", "&&=")
		return s.kind(i-1) == dot && !s.is(i-3, "def") && (s.kind(i+1) == '=' || compound)
	}
	return s.in("csharp") && s.kind(s.outer(i)) == '[' && s.isKind(i-1, "[,:.") && s.isKind(i+1, "(],<")
}
