package pdf

import (
	"bytes"
	"math"
	"unicode"
	"unicode/utf8"
)

// Distances between one glyph and the next, as shares of the font's size.
const (
	// Kerning stays below wordGap, and the thinnest space lies above it.
	wordGap = 0.13
	// A subscript stays within lineGap of its line.
	lineGap      = 0.5
	paragraphGap = 1.7
	// scriptGap is the rise or drop that ends an index or a footnote mark, when larger text follows.
	scriptGap = 0.1
	// backGap is a step back that no kerning or accent explains.
	backGap = 1.0
	// overlap is the step back that puts an accent and a letter on top of each other.
	overlap = 0.2
	// Simulated bold prints a glyph again within overprint of itself.
	overprint = 0.06
)

// A layout turns glyphs into words and lines. It keeps the order in which they are drawn, which is
// nearly always the order of reading, columns included.
type layout struct {
	text             []byte
	mapped, unmapped int

	// last is the previous glyph. It began at (startX, startY) and ended at (x, y).
	last                       string
	startX, startY, x, y, size float64
	// space says that a space is due, and joined that the next one ends the line.
	space, joined bool
}

// add takes a glyph, given the matrix that maps a font of size 1 to the page. Its text is "" if unknown.
func (l *layout) add(text string, at matrix, width float64) {
	if text == "" {
		l.unmapped++
	}
	if text == "" || text == " " {
		l.space = true
		return
	}
	l.mapped++
	size := math.Hypot(at[2], at[3])
	if l.last != "" {
		if text == l.last && width > 0 && math.Hypot(at[4]-l.startX, at[5]-l.startY) < overprint*size {
			return
		}
		dx, dy, unit := at[4]-l.x, at[5]-l.y, math.Hypot(at[0], at[1])*max(size, l.size)
		along, across := (dx*at[0]+dy*at[1])/unit, math.Abs(dy*at[0]-dx*at[1])/unit
		l.space = l.space || across > scriptGap && size > l.size
		text = l.separate(text, along, across)
	}
	l.text = append(l.text, text...)
	l.last, l.size, l.space = text, size, false
	l.startX, l.startY, l.x, l.y = at[4], at[5], at[4]+width*at[0], at[5]+width*at[1]
}

// separate writes what comes before a glyph, given the gap along and across its line. It returns
// the glyph's text, with the accent if one was drawn apart.
func (l *layout) separate(text string, along, across float64) string {
	switch {
	case across > lineGap && across <= paragraphGap && l.hyphenated(text):
		l.text, l.joined = l.text[:len(l.text)-len(l.last)], true
	case across > paragraphGap:
		l.text, l.joined = append(l.text, "\n\n"...), false
	case across > lineGap || l.joined && (l.space || along > wordGap):
		l.text, l.joined = append(l.text, '\n'), false
	case along > wordGap || along < -backGap || l.space && along > -overlap:
		l.text = append(l.text, ' ')
	case along < -overlap:
		_, composed := glyphTables()
		if letter := composed[[2]string{l.last, text}] + composed[[2]string{text, l.last}]; letter != "" {
			l.text = l.text[:len(l.text)-len(l.last)]
			return letter
		}
	}
	return text
}

// hyphenated reports whether a line's first glyph continues the word that ended the line before.
func (l *layout) hyphenated(next string) bool {
	before, _ := utf8.DecodeLastRune(bytes.TrimSuffix(l.text, []byte(l.last)))
	after, _ := utf8.DecodeRuneInString(next)
	return (l.last == "-" || l.last == "\u2010") && unicode.IsLetter(before) && unicode.IsLower(after)
}

func (l *layout) String() string {
	if len(l.text) == 0 {
		return ""
	}
	return string(l.text) + "\n"
}
