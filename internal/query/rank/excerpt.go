package rank

import (
	"slices"
	"strings"
	"unicode/utf8"

	"stele-context/internal/text/terms"
	"stele-context/internal/text/textfile"
)

// maxLineBytes is where a shown line is clipped.
const maxLineBytes = 300

// An Excerpt is a run of a chunk's lines, without blank lines at either end.
type Excerpt struct {
	// First is the file's line number of Lines[0].
	First int
	Lines []string
}

// Last returns the file's line number of the last line.
func (e Excerpt) Last() int { return e.First + max(0, len(e.Lines)-1) }

func (e Excerpt) String() string { return strings.Join(e.Lines, "\n") }

// Whole returns all of a chunk's text, with each overlong line clipped around a query word.
func (q *Query) Whole(text string, firstLine int) Excerpt {
	e := Excerpt{firstLine, strings.Split(text, "\n")}.trimmed()
	for i, line := range e.Lines {
		if len(line) > maxLineBytes {
			e.Lines[i] = newMatcher(q).clip(line)
		}
	}
	return e
}

func (e Excerpt) trimmed() Excerpt {
	for len(e.Lines) > 1 && strings.TrimSpace(e.Lines[len(e.Lines)-1]) == "" {
		e.Lines = e.Lines[:len(e.Lines)-1]
	}
	for len(e.Lines) > 1 && strings.TrimSpace(e.Lines[0]) == "" {
		e.First, e.Lines = e.First+1, e.Lines[1:]
	}
	return e
}

func (m *matcher) clip(line string) string {
	start := 0
	for at, word := range terms.Words([]byte(line[:min(len(line), maxReadBytes)])) {
		if m.name(string(word)).set != 0 {
			start = max(0, at-maxLineBytes/2)
			break
		}
	}
	if start == 0 {
		return textfile.Clip(line, maxLineBytes)
	}
	for start < len(line) && !utf8.RuneStart(line[start]) {
		start++
	}
	return "…" + textfile.Clip(line[start:], maxLineBytes)
}

// Focus returns the run of lines, of at most size bytes, that shows the query's words best. It
// favours a run that holds the anchor line.
func (q *Query) Focus(e Excerpt, anchor, size int) Excerpt {
	if len(e.String()) <= size {
		return e
	}
	m := newMatcher(q)
	sets := make([]conceptSet, len(e.Lines))
	for i, line := range e.Lines {
		m.each([]byte(line), func(part []byte) { sets[i] |= m.part(part).set })
	}
	var best Excerpt
	bestScore := float32(-1)
	for first := range e.Lines {
		var seen conceptSet
		var density float32
		end, used := first, 0
		for ; end < len(e.Lines) && (end == first || used+len(e.Lines[end]) <= size); end++ {
			used += len(e.Lines[end]) + 1
			seen |= sets[end]
			density += q.share(sets[end])
		}
		// Every word once is worth more than one word often, and a run should open on something.
		score := 4*q.share(seen) + min(1, density/4) + 0.25*flag(sets[first] != 0)
		if q.style != Message && e.First+first <= anchor && anchor < e.First+end {
			score += 2
		}
		if score > bestScore {
			best, bestScore = Excerpt{e.First + first, slices.Clone(e.Lines[first:end])}, score
		}
	}
	return best.trimmed()
}
