package cli

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	ellipsis = "…"
	// leadColumns is how much of a line stays before a match that would lie beyond the screen.
	leadColumns = 20
)

func sourceLines(text string) []string {
	return strings.Split(strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")
}

func expandTabs(text string) string { return strings.ReplaceAll(text, "\t", "    ") }

// dedent removes the indentation that all lines share.
func dedent(lines []string) []string {
	shared := math.MaxInt
	for i, line := range lines {
		lines[i] = expandTabs(line)
		if code := strings.TrimLeft(lines[i], " "); code != "" {
			shared = min(shared, len(lines[i])-len(code))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(shared, len(line)):]
	}
	return lines
}

// location starts a line with path:line, which terminals and editors can open. Line 0 is none.
func (p *printer) location(path string, line int) {
	p.put(pathStyle, p.place.shown(path))
	if line > 0 {
		p.put(plain, ":")
		p.put(numberStyle, strconv.Itoa(line))
	}
}

// pageTag names the page of a PDF. Page 0 is none.
func (p *printer) pageTag(page int) {
	if page > 0 {
		p.tag(nameStyle, "page "+strconv.Itoa(page))
	}
}

// gutter starts a line of source with its number, or none for 0, as wide as the listing's last.
func (p *printer) gutter(number, last int) {
	text := ""
	if number > 0 {
		text = strconv.Itoa(number)
	}
	p.padTo(2 + max(3, len(strconv.Itoa(last))) - len(text))
	p.put(numberStyle, text)
	p.put(faint, " │ ")
}

// source ends the line with code, highlighting the spans. It shows what fits the screen.
func (p *printer) source(s style, code string, spans []span) {
	code = strings.TrimRight(code, " \t\r")
	at := 0
	if len(spans) > 0 && spans[0].start < len(code) && !p.fits(code[:min(spans[0].end, len(code))]) {
		for at = max(0, spans[0].start-leadColumns); !utf8.RuneStart(code[at]); at-- {
		}
		if at > 0 {
			p.put(faint, ellipsis)
		}
	}
	fitted := true
	for _, match := range spans {
		start, end := min(match.start, len(code)), min(match.end, len(code))
		if start >= at && fitted {
			fitted = p.putClipped(s, code[at:start]) && p.putClipped(matchStyle, code[start:end])
			at = end
		}
	}
	if !fitted || !p.putClipped(s, code[at:]) {
		p.put(faint, ellipsis)
	}
	p.newline()
}

// fits reports whether code leaves room on the line for an ellipsis.
func (p *printer) fits(code string) bool {
	return p.screen.width == 0 || p.column+columns(visible(expandTabs(code))) < p.screen.width
}

// putClipped adds as much of code as fits, and reports whether that was all.
func (p *printer) putClipped(s style, code string) bool {
	code = visible(expandTabs(code))
	used := p.column
	for i, r := range code {
		if used += runeColumns(r); p.screen.width > 0 && used >= p.screen.width {
			p.put(s, code[:i])
			return false
		}
	}
	p.put(s, code)
	return true
}
