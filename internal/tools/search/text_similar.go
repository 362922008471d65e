package search

import (
	"fmt"

	"stele-context/internal/tools/render"
)

func printSimilar(p *render.Printer, r Similar) {
	if r.Subject != nil {
		p.Put(render.Bold, "Like ")
		printCodePlace(p, *r.Subject)
		p.Newline()
	}
	printCloneRows(p, r.Results)
	for _, g := range r.Groups {
		p.Gap()
		p.Line(render.Bold, render.Count(g.Count, "chunk")+", "+render.Count(g.RepeatedLines, "repeated line"))
		printCloneRows(p, g.Members)
		if more := g.Count - len(g.Members); more > 0 {
			p.Line(render.Faint, fmt.Sprintf("      and %s more, down to %.0f%%", render.Thousands(more), 100*g.LeastSimilarity))
		}
	}
}

func printCloneRows(p *render.Printer, rows []CloneRow) {
	for _, row := range rows {
		p.Put(render.NumberStyle, fmt.Sprintf("%3.0f%%  ", 100*row.Similarity))
		printCodePlace(p, row.CodePlace)
		if row.Resembles != "" {
			p.Tag(render.Faint, "like lines "+row.Resembles)
		}
		if row.Foreign {
			p.Tag(render.Faint, "generated or vendored")
		}
		p.Newline()
	}
}

func printCodePlace(p *render.Printer, place CodePlace) {
	p.Location(place.DocumentPath, place.StartLine)
	p.Tag(render.NameStyle, place.Symbol)
	p.Tag(render.Faint, render.Count(place.EndLine-place.StartLine+1, "line"))
}
