package search

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"stele-context/internal/query/rank"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
)

// A hit is a row of any ranked tool.
type hit struct {
	path, symbol string
	score        float64
	page         int
	// text starts at line. It is all or part of a chunk, whose lines read "first-last".
	text    string
	line    int
	lines   string
	remark  string
	reasons []rank.Reason
}

func chunkHit(c CodeChunk) hit {
	return hit{
		path: c.DocumentPath, symbol: c.Symbol, score: c.Score, page: c.Page,
		text: c.Content, line: c.StartLine, lines: cmp.Or(c.TrimmedFrom, call.LineRange(c.StartLine, c.EndLine)),
	}
}

func rowHit(r SearchRow) hit {
	return hit{
		path: r.DocumentPath, symbol: r.Symbol, score: r.RelevanceScore, reasons: r.Explain, page: r.Page,
		text: cmp.Or(r.Content, r.ContentPreview), line: cmp.Or(r.PreviewLine, r.StartLine), lines: call.LineRange(r.StartLine, r.EndLine),
	}
}

func queryHit(r SearchRow) hit {
	h := rowHit(r)
	h.remark = map[string]string{"symbol_graph": "definition", "text_match": "exact phrase"}[r.Source]
	return h
}

func codeHit(c CodeHit) hit {
	h := hit{path: c.File, score: c.Score, text: c.Preview, line: c.PreviewLine, lines: c.Lines, remark: c.Type}
	if c.Name != c.File {
		h.symbol = c.Name
	}
	return h
}

func docHit(d DocHit) hit {
	first, _, _ := strings.Cut(d.Lines, "-")
	line, _ := strconv.Atoi(first)
	return hit{path: d.File, symbol: d.Section, score: d.Score, text: d.Content, line: line, lines: d.Lines, page: d.Page}
}

func printHits[R any](p *render.Printer, query string, rows []R, toHit func(R) hit) {
	if len(rows) == 0 {
		p.Line(render.Plain, "No results.")
	}
	highlight := render.QueryHighlighter(query)
	for _, row := range rows {
		p.Gap()
		printHit(p, toHit(row), highlight)
	}
}

func printHit(p *render.Printer, h hit, highlight render.Highlighter) {
	lines := render.Dedent(render.SourceLines(h.text))
	last := h.line + len(lines) - 1

	p.Location(h.path, h.line)
	p.PageTag(h.page)
	p.Tag(render.NameStyle, h.symbol)
	p.Tag(render.Faint, h.remark)
	if h.lines != call.LineRange(h.line, last) {
		p.Tag(render.Faint, "part of "+h.lines)
	}
	p.Tag(render.Faint, fmt.Sprintf("%.2f", h.score))
	p.Newline()
	for i, line := range lines {
		p.Gutter(h.line+i, last)
		p.Source(render.Plain, line, highlight(line))
	}
	if h.reasons != nil {
		p.Generic(call.Encode(h.reasons), 8)
	}
}

func printCodeSearch(p *render.Printer, r CodeSearchResult) {
	if r.TaskAnswer != nil {
		for _, line := range render.SourceLines(r.PlainText()) {
			p.Line(render.Plain, line)
		}
		return
	}
	printHits(p, p.Arg("query"), r.Results, chunkHit)
}

func printCodeListing(p *render.Printer, r Listing[CodeHit]) {
	printHits(p, p.Arg("query"), r.Results, codeHit)
}

func printDocListing(p *render.Printer, r Listing[DocHit]) {
	printHits(p, p.Arg("query"), r.Results, docHit)
}
