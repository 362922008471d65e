package grep

import (
	"bytes"
	"context"
	"io"
	"iter"
	"regexp"
	"unicode/utf8"

	"stele-context/internal/text/textfile"
)

// A Matcher runs a pattern over one text at a time, reusing its buffers.
type Matcher struct {
	*Pattern
	foldBuf []byte
	// ahead holds where each needle next occurs.
	ahead []int
}

// Matcher returns a matcher for use on one goroutine.
func (p *Pattern) Matcher() *Matcher {
	return &Matcher{Pattern: p, ahead: make([]int, len(p.needles))}
}

// IsIn reports whether a text may have a match: it has one, or ctx ended first.
func (p *Pattern) IsIn(ctx context.Context, text []byte) bool {
	for range p.Matcher().Matches(ctx, text) {
		return true
	}
	return ctx.Err() != nil
}

// Matches yields the start and end of each match in text, in order and without overlap. Matches
// of no text, as of ^$, count once on a line that has no other; for a multiline pattern, once in
// a text that has no other. It stops when ctx is done.
func (m *Matcher) Matches(ctx context.Context, text []byte) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		haystack := m.haystack(text)
		switch {
		case haystack != nil && m.plain:
			m.matchPlain(haystack, yield)
		case m.multiline:
			if m.nextNeedle(haystack, 0) < len(text) {
				m.matchRegion(ctx, text, 0, len(text), haystack, yield)
			}
		default:
			m.matchLines(ctx, text, haystack, yield)
		}
	}
}

// haystack returns the text in which to look for needles, or nil if they cannot be used.
func (m *Matcher) haystack(text []byte) []byte {
	for i := range m.ahead {
		m.ahead[i] = -1
	}
	switch {
	case m.needles == nil:
		return nil
	case !m.folded:
		return text
	}
	m.foldBuf = appendFold(m.foldBuf[:0], text)
	if len(m.foldBuf) != len(text) { // a rare rune such as the Kelvin sign has shrunk
		return nil
	}
	return m.foldBuf
}

// nextNeedle returns the first offset, from the given one on, at which a needle may start. With
// none left it is len(haystack). Successive calls must not go back.
func (m *Matcher) nextNeedle(haystack []byte, from int) int {
	if haystack == nil {
		return from
	}
	nearest := len(haystack)
	for i, needle := range m.needles {
		if m.ahead[i] < from {
			m.ahead[i] = len(haystack)
			if at := needle.Index(haystack[from:]); at >= 0 {
				m.ahead[i] = from + at
			}
		}
		nearest = min(nearest, m.ahead[i])
	}
	return nearest
}

func (m *Matcher) matchPlain(haystack []byte, yield func(int, int) bool) {
	for start := m.nextNeedle(haystack, 0); start < len(haystack); {
		end := start + m.needles[0].Len()
		if !yield(start, end) {
			return
		}
		start = m.nextNeedle(haystack, end)
	}
}

func (m *Matcher) matchLines(ctx context.Context, text, haystack []byte, yield func(int, int) bool) {
	for from := 0; from < len(text); {
		at := m.nextNeedle(haystack, from)
		if at == len(text) {
			return
		}
		start, end := from+lineStart(text[from:], at-from), textfile.LineEnd(text, at)
		if !m.matchRegion(ctx, text, start, end, haystack, yield) {
			return
		}
		from = end + 1
	}
}

// matchRegion runs the expression over text[start:end], a line or the whole text. Unlike
// FindAllIndex it stores nothing, however many matches a long line has.
func (m *Matcher) matchRegion(ctx context.Context, text []byte, start, end int, haystack []byte, yield func(int, int) bool) bool {
	region := text[start:end]
	found, firstEmpty := false, -1
	for from := 0; ctx.Err() == nil; {
		s, e, ok := m.find(ctx, region, from)
		switch {
		case ctx.Err() != nil:
			return false
		case !ok:
		case s < e:
			if found = true; !yield(start+s, start+e) {
				return false
			}
			from = e
		default:
			if firstEmpty < 0 {
				firstEmpty = start + s
			}
			_, size := utf8.DecodeRune(region[e:])
			from = e + size
		}
		if !ok || m.nextNeedle(haystack, start+from) >= end {
			return found || firstEmpty < 0 || yield(firstEmpty, firstEmpty)
		}
	}
	return false
}

// find returns the first match in region that starts at or after from.
func (m *Matcher) find(ctx context.Context, region []byte, from int) (start, end int, ok bool) {
	if from == 0 {
		if at := m.run(ctx, m.first, region); at != nil {
			return at[0], at[1], true
		}
		return 0, 0, false
	}
	rest := region[from-1:]
	at := m.run(ctx, m.next, rest)
	if at == nil {
		return 0, 0, false
	}
	_, lead := utf8.DecodeRune(rest[at[0]:])
	return from - 1 + at[0] + lead, from - 1 + at[1], true
}

// run returns the first match. Only a regexp's input can interrupt it, so a long run gets the text through a reader.
func (m *Matcher) run(ctx context.Context, re *regexp.Regexp, text []byte) []int {
	// A step takes up to about 10 ns for each byte.
	const uninterruptedSteps = 2 << 20
	if len(text) <= uninterruptedSteps/m.steps {
		return re.FindIndex(text)
	}
	return re.FindReaderIndex(&cancellable{ctx, text})
}

// A cancellable is a text that ends when its context does.
type cancellable struct {
	ctx  context.Context
	rest []byte
}

func (c *cancellable) ReadRune() (r rune, size int, err error) {
	if len(c.rest) == 0 || c.ctx.Err() != nil {
		return 0, 0, io.EOF
	}
	r, size = utf8.DecodeRune(c.rest)
	c.rest = c.rest[size:]
	return r, size, nil
}

// lineStart returns the offset at which the line holding text[at] starts.
func lineStart(text []byte, at int) int { return bytes.LastIndexByte(text[:at], '\n') + 1 }
