package search

import (
	"strconv"
	"strings"

	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
)

// printSearchRows prints the rows of search and query, each with its found notes and its edges.
func printSearchRows(p *render.Printer, query string, rows []SearchRow, toHit func(SearchRow) hit) {
	if len(rows) == 0 {
		p.Line(render.Plain, "No results.")
	}
	highlight := render.QueryHighlighter(query)
	for _, row := range rows {
		p.Gap()
		if row.StartLine > 0 {
			printHit(p, toHit(row), highlight)
		} else if row.DocumentPath == "" {
			p.Line(render.PathStyle, "project")
		} else {
			p.Line(render.PathStyle, row.DocumentPath)
		}
		for _, n := range row.Notes {
			label := strings.ReplaceAll(n.Source, "_", " ")
			if n.AnnotationID > 0 {
				label = "note #" + strconv.Itoa(n.AnnotationID)
			}
			if n.Orphaned {
				label += " (orphaned)"
			}
			call.PrintLabelledText(p, label, n.Stale, n.Text)
		}
		if row.Edges != nil {
			printRowEdges(p, "uses", row.Edges.DependsOn)
			printRowEdges(p, "used by", row.Edges.DependedOnBy)
		}
	}
}

func printRowEdges(p *render.Printer, label string, edges []RowEdge) {
	for _, e := range edges {
		p.Put(render.Faint, "  "+label+" ")
		p.Location(e.DocumentPath, e.Line)
		p.Tag(render.NameStyle, e.Symbol)
		p.Newline()
	}
}

func printSearch(p *render.Printer, rows []SearchRow) {
	printSearchRows(p, p.Arg("query"), rows, rowHit)
}

func printSearchWithMeta(p *render.Printer, r SearchWithMeta) { printSearch(p, r.Results) }

func printQuery(p *render.Printer, r QueryResult) {
	printSearchRows(p, p.Arg("query"), r.Results, queryHit)
}
