package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"stele-context/internal/tools"
)

func (p *printer) textResult(r *tools.TextResult, highlight highlighter) {
	last := 0
	for _, chunk := range r.Results {
		last = max(last, chunk.EndLine)
	}
	for i, chunk := range r.Results {
		if i == 0 || chunk.DocumentPath != r.Results[i-1].DocumentPath || chunk.Page != r.Results[i-1].Page {
			p.gap()
			p.location(chunk.DocumentPath, chunk.Matches[0].Line)
			p.pageTag(chunk.Page)
			p.newline()
		}
		if spansLines(chunk) {
			p.wholeMatches(chunk, last)
		} else {
			p.textChunk(chunk, last, highlight)
		}
		if unlisted := chunk.MatchCount - len(chunk.Matches); unlisted > 0 {
			p.gutter(0, last)
			p.line(faint, fmt.Sprintf("and %d more up to line %d", unlisted, chunk.EndLine))
		}
	}
	p.matchTotals(r.MatchCount, r.FileCount)
}

// spansLines reports whether a match holds a newline, which leaves the preview's line numbers unknown.
func spansLines(chunk tools.TextChunk) bool {
	return strings.Count(chunk.ContentPreview, "\n") >= len(chunk.Matches) ||
		slices.ContainsFunc(chunk.Matches, func(m tools.TextMatch) bool { return strings.Contains(m.Text, "\n") })
}

func (p *printer) wholeMatches(chunk tools.TextChunk, last int) {
	for _, match := range chunk.Matches {
		for i, line := range sourceLines(match.Text) {
			p.gutter(match.Line+i, last)
			p.source(matchStyle, line, nil)
		}
	}
}

// textChunk prints the lines of the preview, and says where the chunk's other matches are.
func (p *printer) textChunk(chunk tools.TextChunk, last int, highlight highlighter) {
	var numbers []int
	for _, match := range chunk.Matches {
		numbers = append(numbers, match.Line)
	}
	numbers = slices.Compact(numbers)
	preview := strings.Split(chunk.ContentPreview, "\n")
	var others []string
	for i, number := range numbers {
		if i < len(preview) {
			p.gutter(number, last)
			p.source(plain, preview[i], highlight(preview[i]))
		} else {
			others = append(others, strconv.Itoa(number))
		}
	}
	if others != nil {
		p.gutter(0, last)
		p.wrap(faint, "also at "+strings.Join(others, ", "))
	}
}

func (p *printer) grepResult(r *tools.GrepResult, highlight highlighter) {
	for _, group := range r.Groups {
		p.gap()
		if group.Matches[0].File != "" {
			p.put(bold, group.Key)
			p.tag(faint, count(group.Count, "match"))
			p.newline()
		}
		p.grepGroup(group, highlight)
	}
	p.matchTotals(r.TotalMatches, r.FileCount)
	if slices.ContainsFunc(r.Groups, hasRepeats) {
		p.line(faint, "--no-dedup lists every repeat.")
	}
}

func hasRepeats(group tools.GrepGroup) bool {
	return slices.ContainsFunc(group.Matches, func(row *tools.GrepRow) bool { return row.AlsoIn > 0 })
}

// grepGroup starts a heading wherever the file, page or enclosing definition changes. It prints no
// line twice, though rows may share a line or their context.
func (p *printer) grepGroup(group tools.GrepGroup, highlight highlighter) {
	last := 0
	for _, row := range group.Matches {
		last = max(last, row.Line)
	}
	path, scope, page, printed := "", "", 0, 0
	for _, row := range group.Matches {
		rowPath, rowScope := cmp.Or(row.File, group.Key), *cmp.Or(row.Scope, new(""))
		first := cmp.Or(row.ExcerptLine, row.Line)
		switch {
		case rowPath != path || row.Page != page || rowScope != scope && row.Line > printed:
			path, scope, page, printed = rowPath, rowScope, row.Page, 0
			p.location(path, row.Line)
			p.pageTag(page)
			if scope != group.Key {
				p.tag(nameStyle, scope)
			}
			p.newline()
		case row.ExcerptLine > printed+1:
			p.gutter(0, last)
			p.line(faint, ellipsis)
		}
		for i, line := range strings.Split(row.Excerpt, "\n") {
			if first+i > printed {
				printed = first + i
				p.gutter(printed, last)
				p.source(plain, line, highlight(line))
			}
		}
		if row.AlsoIn > 0 {
			p.gutter(0, last)
			p.wrap(faint, p.repeats(row))
		}
	}
}

func (p *printer) repeats(row *tools.GrepRow) string {
	text := "and " + count(row.AlsoIn, "repeat")
	var paths []string
	for _, path := range row.AlsoInFiles {
		paths = append(paths, p.place.shown(path))
	}
	if paths != nil {
		text += ", as in " + strings.Join(paths, ", ")
	}
	return text
}

func (p *printer) matchTotals(matches, files int) {
	p.gap()
	if matches == 0 {
		p.line(plain, "No matches.")
	} else {
		p.line(faint, count(matches, "match")+" in "+count(files, "file")+".")
	}
}
