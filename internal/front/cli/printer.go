package cli

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"stele-context/internal/tools"
)

// A style is the parameters of an SGR escape sequence. The basic colours follow the user's theme.
type style string

const (
	plain       style = ""
	bold        style = "1"
	faint       style = "2"
	pathStyle   style = "1;35"
	numberStyle style = "32"
	nameStyle   style = "36"
	matchStyle  style = "1;33"
	noteStyle   style = "33"
	errorStyle  style = "1;31"
)

// proseWidth is the longest line of wrapped text.
const proseWidth = 100

// A printer builds text for a person. All of it passes through put, so that nothing in a file or
// its name can steer the terminal.
type printer struct {
	screen screen
	place  place
	// args are those of the running command.
	args []tools.Arg
	out  []byte
	// column counts the columns of the current line.
	column int
}

// put adds text to the current line.
func (p *printer) put(s style, text string) {
	text = visible(text)
	p.column += columns(text)
	if p.screen.colour && s != plain && text != "" {
		text = "\x1b[" + string(s) + "m" + text + "\x1b[0m"
	}
	p.out = append(p.out, text...)
}

func (p *printer) newline() {
	p.out = append(p.out, '\n')
	p.column = 0
}

func (p *printer) line(s style, text string) {
	p.put(s, text)
	p.newline()
}

// tag adds a word to a heading, if there is one.
func (p *printer) tag(s style, text string) {
	if text != "" {
		p.put(plain, "  ")
		p.put(s, text)
	}
}

// gap leaves one blank line, unless nothing is above it.
func (p *printer) gap() {
	if len(p.out) > 0 {
		p.newline()
	}
}

func (p *printer) padTo(column int) { p.put(plain, strings.Repeat(" ", max(0, column-p.column))) }

// wrap ends the line with text, which goes on below its first word if it is long.
func (p *printer) wrap(s style, text string) {
	indent, width := p.column, proseWidth
	if p.screen.width > 0 {
		width = min(width, p.screen.width)
	}
	line := ""
	for _, word := range strings.Fields(text) {
		if line != "" && indent+columns(line)+1+columns(word) > width {
			p.line(s, line)
			p.padTo(indent)
			line = ""
		}
		line = strings.TrimPrefix(line+" "+word, " ")
	}
	p.line(s, line)
}

// isControl reports whether a terminal might obey r, or reorder the text around it.
func isControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}

// visible writes controls as Go escapes, and replaces bytes that are not UTF-8.
func visible(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, isControl) {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		if isControl(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// columns estimates how wide text is on a terminal.
func columns(text string) int {
	n := 0
	for _, r := range text {
		n += runeColumns(r)
	}
	return n
}

func runeColumns(r rune) int {
	if r >= utf8.RuneSelf && unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana) {
		return 2
	}
	return 1
}

// thousands writes 12345 as 12,345.
func thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}

// count writes a number with its noun: "1 file", "2 matches".
func count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ch"):
		noun += "es"
	default:
		noun += "s"
	}
	return thousands(n) + " " + noun
}
