// Package plain has what the tools for agents share: the one way to name code, the one way to narrow
// a question to some paths, and the parts of a reply in plain text.
package plain

import (
	"fmt"
	"strconv"
	"strings"

	"stele-context/internal/graph/resolve"
	"stele-context/internal/text/plural"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
)

const (
	// UsualBytes is the size past which a reply starts to fold what matters least.
	UsualBytes = 2000
	// PageBytes is the size past which it goes on at an offset.
	PageBytes = 7000
	// MostBytes bounds a reply that was asked for whole. Clients cut at about 40,000.
	MostBytes = 23_000
	// LineBytes is where a listed line of code is cut.
	LineBytes = 160
)

// A Text is the plain form of a result, which embeds it. Its first line is the answer or the totals.
type Text struct{ head, body string }

// PlainText returns the text.
func (t Text) PlainText() string { return strings.TrimRight(t.head+"\n"+t.body, "\n") }

// WarnsFirst puts a reply's notices on its first line.
func (Text) WarnsFirst() bool { return true }

// A Builder makes the lines of a Text.
type Builder struct{ body strings.Builder }

// Line adds one line.
func (b *Builder) Line(format string, args ...any) {
	fmt.Fprintf(&b.body, format, args...)
	b.body.WriteByte('\n')
}

// Add appends the lines of another builder.
func (b *Builder) Add(other *Builder) { b.body.WriteString(other.body.String()) }

// Len returns the bytes so far.
func (b *Builder) Len() int { return b.body.Len() }

// Text returns the lines under a first one. Without that, the first of them leads.
func (b *Builder) Text(head string) Text {
	body := b.body.String()
	if head == "" {
		head, body, _ = strings.Cut(body, "\n")
	}
	return Text{head, body}
}

// Widen lets a reply grow past the size that suits every client, and returns how far.
func Widen(c *call.Call) int {
	c.Wide = true
	return min(MostBytes, c.MaxBytes()-1000)
}

// Count writes a number with a noun whose plural ends in s.
func Count(n int, noun string) string { return plural.Count(n, noun, noun+"s") }

// Numbers writes line numbers, with a run of them as first-last.
func Numbers(lines []int) string {
	var words []string
	for i := 0; i < len(lines); i++ {
		first := i
		for i+1 < len(lines) && lines[i+1] == lines[i]+1 {
			i++
		}
		if i > first {
			words = append(words, call.LineRange(lines[first], lines[i]))
		} else {
			words = append(words, strconv.Itoa(lines[i]))
		}
	}
	return strings.Join(words, " ")
}

// Around cuts a line of code to LineBytes, keeping the text at an offset in sight.
func Around(line string, at int) string {
	trimmed := strings.TrimLeft(line, " \t")
	at, line = at-(len(line)-len(trimmed)), strings.TrimRight(trimmed, " \t\r")
	if len(line) > LineBytes && at > LineBytes*2/3 && at <= len(line) {
		line = "…" + strings.ToValidUTF8(line[at-LineBytes/3:], "")
	}
	return textfile.Clip(line, LineBytes)
}

// A Row is a place in the JSON form of a result.
type Row struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Symbol string `json:"symbol,omitempty"`
}

// RowOf returns the row for a definition.
func RowOf(d resolve.Definition) Row { return Row{d.File.Path(), d.Line, d.QualifiedName()} }

// Place returns a definition's place, which is a target.
func Place(d resolve.Definition) string { return fmt.Sprintf("%s:%d", d.File.Path(), d.Line) }
