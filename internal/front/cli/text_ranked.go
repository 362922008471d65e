package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"stele-context/internal/query/rank"
	"stele-context/internal/tools"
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

func chunkHit(c tools.CodeChunk) hit {
	return hit{
		path: c.DocumentPath, symbol: c.Symbol, score: c.Score, page: c.Page,
		text: c.Content, line: c.StartLine, lines: cmp.Or(c.TrimmedFrom, tools.LineRange(c.StartLine, c.EndLine)),
	}
}

func rowHit(r tools.SearchRow) hit {
	return hit{
		path: r.DocumentPath, symbol: r.Symbol, score: r.RelevanceScore, reasons: r.Explain, page: r.Page,
		text: cmp.Or(r.Content, r.ContentPreview), line: cmp.Or(r.PreviewLine, r.StartLine), lines: tools.LineRange(r.StartLine, r.EndLine),
	}
}

func queryHit(r tools.SearchRow) hit {
	h := rowHit(r)
	h.remark = map[string]string{"symbol_graph": "definition", "text_match": "exact phrase"}[r.Source]
	return h
}

func codeHit(c tools.CodeHit) hit {
	h := hit{path: c.File, score: c.Score, text: c.Preview, line: c.PreviewLine, lines: c.Lines, remark: c.Type}
	if c.Name != c.File {
		h.symbol = c.Name
	}
	return h
}

func docHit(d tools.DocHit) hit {
	first, _, _ := strings.Cut(d.Lines, "-")
	line, _ := strconv.Atoi(first)
	return hit{path: d.File, symbol: d.Section, score: d.Score, text: d.Content, line: line, lines: d.Lines, page: d.Page}
}

func printHits[R any](p *printer, query string, rows []R, toHit func(R) hit) {
	if len(rows) == 0 {
		p.line(plain, "No results.")
	}
	highlight := queryHighlighter(query)
	for _, row := range rows {
		p.gap()
		p.hit(toHit(row), highlight)
	}
}

func (p *printer) hit(h hit, highlight highlighter) {
	lines := dedent(sourceLines(h.text))
	last := h.line + len(lines) - 1

	p.location(h.path, h.line)
	p.pageTag(h.page)
	p.tag(nameStyle, h.symbol)
	p.tag(faint, h.remark)
	if h.lines != tools.LineRange(h.line, last) {
		p.tag(faint, "part of "+h.lines)
	}
	p.tag(faint, fmt.Sprintf("%.2f", h.score))
	p.newline()
	for i, line := range lines {
		p.gutter(h.line+i, last)
		p.source(plain, line, highlight(line))
	}
	if h.reasons != nil {
		p.generic(h.reasons, 8)
	}
}
