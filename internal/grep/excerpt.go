package grep

import (
	"bytes"
	"unicode/utf8"
)

// Excerpt returns the lines that text[start:end] touches, without the indentation of the first.
// If they exceed maxBytes, it keeps that many around the match and marks each cut with "…".
func Excerpt(text []byte, start, end, maxBytes int) string {
	from := start - len(bytes.TrimLeft(text[lineStart(text, start):start], " \t"))
	to := lineEnd(text, max(start, end-1))

	lead := max(maxBytes-(end-start), 0) / 2
	first := max(from, min(start-lead, to-maxBytes))
	last := min(to, first+maxBytes)
	for first > from && first < start && !utf8.RuneStart(text[first]) {
		first++
	}
	for last > start && last < to && !utf8.RuneStart(text[last]) {
		last--
	}
	excerpt := string(text[first:last])
	if first > from {
		excerpt = "…" + excerpt
	}
	if last < to {
		excerpt += "…"
	}
	return excerpt
}

// Around returns up to n lines before the match at text[start:end] and up to n after it, in file
// order. The lines share the memory of text.
func Around(text []byte, start, end, n int) (before, after [][]byte) {
	top := lineStart(text, start)
	from := top
	for i := 0; i < n && from > 0; i++ {
		from = lineStart(text, from-1)
	}
	bottom := min(lineEnd(text, max(start, end-1))+1, len(text))
	return firstLines(text[from:top], n), firstLines(text[bottom:], n)
}

func firstLines(text []byte, n int) (lines [][]byte) {
	for line := range bytes.Lines(text) {
		if len(lines) == n {
			break
		}
		lines = append(lines, bytes.TrimSuffix(line, []byte("\n")))
	}
	return lines
}
