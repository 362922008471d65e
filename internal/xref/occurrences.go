package xref

import (
	"bytes"
	"sort"

	"stele-context/internal/lang"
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
		joinsBefore := d.isWordByte(needle[0]) && d.isWordByte(byteAt(text, start-1)) &&
			!bytes.HasSuffix(text[:start], []byte("::$")) // PHP's static property
		if !joinsBefore && !(d.isWordByte(needle[len(needle)-1]) && d.isWordByte(byteAt(text, end))) {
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
	if !d.expands || byteAt(text, at-1) != '$' && !bytes.HasSuffix(text[:at], []byte("${")) {
		return false
	}
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > at })
	return i < len(spans) && !spans[i].Comment
}
