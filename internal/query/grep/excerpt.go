package grep

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"stele-context/internal/text/textfile"
)

// Excerpt returns the lines that the match touches, without the indentation of the first. If they
// exceed maxBytes, it keeps that many around the match and marks each cut with "…".
func (m Match) Excerpt(maxBytes int) string {
	from, to := m.lines()
	return m.clip(m.Start-len(bytes.TrimLeft(m.Text[from:m.Start], " \t")), to, maxBytes)
}

// Context returns the lines of the match and up to n on either side, with their indentation, and
// the number of the first. Each is cut to maxBytes.
func (m Match) Context(n, maxBytes int) (text string, firstLine int) {
	from, to := m.lines()
	top := from
	for i := 0; i < n && top > 0; i++ {
		top = lineStart(m.Text, top-1)
	}
	above := clipLines(m.Text[top:from], n, maxBytes)
	below := clipLines(m.Text[min(to+1, len(m.Text)):], n, maxBytes)
	lines := append(append(above, m.clip(from, to, maxBytes)), below...)
	return strings.Join(lines, "\n"), m.Line - len(above)
}

// lines returns the bounds of the lines that the match touches, without the last newline.
func (m Match) lines() (from, to int) {
	return lineStart(m.Text, m.Start), textfile.LineEnd(m.Text, max(m.Start, m.End-1))
}

func (m Match) clip(from, to, maxBytes int) string {
	lead := max(maxBytes-(m.End-m.Start), 0) / 2
	first := max(from, min(m.Start-lead, to-maxBytes))
	last := min(to, first+maxBytes)
	for first > from && first < m.Start && !utf8.RuneStart(m.Text[first]) {
		first++
	}
	for last > m.Start && last < to && !utf8.RuneStart(m.Text[last]) {
		last--
	}
	excerpt := string(m.Text[first:last])
	if first > from {
		excerpt = "…" + excerpt
	}
	if last < to {
		excerpt += "…"
	}
	return excerpt
}

// clipLines returns the first n lines of text.
func clipLines(text []byte, n, maxBytes int) (lines []string) {
	for line := range bytes.Lines(text) {
		if len(lines) == n {
			break
		}
		lines = append(lines, clipBytes(bytes.TrimSuffix(line, []byte("\n")), maxBytes))
	}
	return lines
}

// Clipped returns the matched text, cut to maxBytes.
func (m Match) Clipped(maxBytes int) string { return clipBytes(m.Text[m.Start:m.End], maxBytes) }

// clipBytes copies no more of text than it needs.
func clipBytes(text []byte, maxBytes int) string {
	return textfile.Clip(string(text[:min(len(text), maxBytes+1)]), maxBytes)
}
