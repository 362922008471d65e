package render

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Style is the parameters of an SGR escape sequence. The basic colours follow the user's theme.
type Style string

const (
	Plain       Style = ""
	Bold        Style = "1"
	Faint       Style = "2"
	PathStyle   Style = "1;35"
	NumberStyle Style = "32"
	NameStyle   Style = "36"
	MatchStyle  Style = "1;33"
	NoteStyle   Style = "33"
	ErrorStyle  Style = "1;31"
)

// proseWidth is the longest line of wrapped text.
const proseWidth = 100

// A Printer builds text for a person. All of it passes through put, so that nothing in a file or
// its name can steer the terminal.
type Printer struct {
	Screen Screen
	Place  Place
	// Args are the arguments of the call whose result is printed.
	Args map[string]json.RawMessage
	// Flags are the names of the arguments that the running command takes.
	Flags []string
	Out   []byte
	// column counts the columns of the current line.
	column int
}

// Put adds text to the current line.
func (p *Printer) Put(s Style, text string) {
	text = Visible(text)
	p.column += Columns(text)
	if p.Screen.Colour && s != Plain && text != "" {
		text = "\x1b[" + string(s) + "m" + text + "\x1b[0m"
	}
	p.Out = append(p.Out, text...)
}

func (p *Printer) Newline() {
	p.Out = append(p.Out, '\n')
	p.column = 0
}

func (p *Printer) Line(s Style, text string) {
	p.Put(s, text)
	p.Newline()
}

// Tag adds a word to a heading, if there is one.
func (p *Printer) Tag(s Style, text string) {
	if text != "" {
		p.Put(Plain, "  ")
		p.Put(s, text)
	}
}

// Gap leaves one blank line, unless nothing is above it.
func (p *Printer) Gap() {
	if len(p.Out) > 0 {
		p.Newline()
	}
}

func (p *Printer) PadTo(column int) { p.Put(Plain, strings.Repeat(" ", max(0, column-p.column))) }

// Wrap ends the line with text, which goes on below its first word if it is long.
func (p *Printer) Wrap(s Style, text string) {
	indent, width := p.column, proseWidth
	if p.Screen.Width > 0 {
		width = min(width, p.Screen.Width)
	}
	line := ""
	for _, word := range strings.Fields(text) {
		if line != "" && indent+Columns(line)+1+Columns(word) > width {
			p.Line(s, line)
			p.PadTo(indent)
			line = ""
		}
		line = strings.TrimPrefix(line+" "+word, " ")
	}
	p.Line(s, line)
}

// IsControl reports whether a terminal might obey r, or reorder the text around it.
func IsControl(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}

// Visible writes controls as Go escapes, and replaces bytes that are not UTF-8.
func Visible(text string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, IsControl) {
		return text
	}
	var b strings.Builder
	for _, r := range text {
		if IsControl(r) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// Columns estimates how wide text is on a terminal.
func Columns(text string) int {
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

// Thousands writes 12345 as 12,345.
func Thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", Thousands(n/1000), n%1000)
}

// Count writes a number with its noun: "1 file", "2 matches".
func Count(n int, noun string) string {
	switch {
	case n == 1:
	case strings.HasSuffix(noun, "ch"):
		noun += "es"
	default:
		noun += "s"
	}
	return Thousands(n) + " " + noun
}

// Arg returns an argument of the call as text, whichever type it was sent as.
func (p *Printer) Arg(name string) string {
	text := string(p.Args[name])
	_ = json.Unmarshal(p.Args[name], &text) // Anything but a string stays as it is.
	return text
}

// IsOn reports whether a boolean argument of the call is true.
func (p *Printer) IsOn(name string) bool { return p.Arg(name) == "true" }

func (p *Printer) Heading(title string) {
	p.Gap()
	p.Line(Bold, title)
}

// A Screen is what an output stream can show.
type Screen struct {
	Terminal bool
	// Escapes says that it obeys escape sequences, and colour that the user wants them for colour.
	Escapes, Colour bool
	// Width is in columns, or 0 if lines have no limit.
	Width int
}

const (
	// FewFiles is how many rows of a list index shows unless asked for all.
	FewFiles = 10
	// LabelColumns is the width of the labels in a report.
	LabelColumns = 11
)

func (p *Printer) FileOutcome(s Style, outcome, path, detail string) {
	p.Put(s, outcome)
	p.PadTo(LabelColumns)
	p.Put(Plain, p.Place.Shown(path))
	p.Tag(Faint, detail)
	p.Newline()
}

// Lines returns a finished text for a terminal or a pipe. Tabs stay, since source is copied from it.
func Lines(text string) (out []byte) {
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		for cell := range strings.SplitSeq(line, "\t") {
			out = append(append(out, Visible(cell)...), '\t')
		}
		out[len(out)-1] = '\n'
	}
	return out
}
