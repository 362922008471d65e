package cli

import (
	"fmt"

	"stele-context/internal/tools"
)

func (p *printer) similar(r tools.Similar) {
	if r.Subject != nil {
		p.put(bold, "Like ")
		p.codePlace(*r.Subject)
		p.newline()
	}
	p.cloneRows(r.Results)
	for _, g := range r.Groups {
		p.gap()
		p.line(bold, count(g.Count, "chunk")+", "+count(g.RepeatedLines, "repeated line"))
		p.cloneRows(g.Members)
		if more := g.Count - len(g.Members); more > 0 {
			p.line(faint, fmt.Sprintf("      and %s more, down to %.0f%%", thousands(more), 100*g.LeastSimilarity))
		}
	}
}

func (p *printer) cloneRows(rows []tools.CloneRow) {
	for _, row := range rows {
		p.put(numberStyle, fmt.Sprintf("%3.0f%%  ", 100*row.Similarity))
		p.codePlace(row.CodePlace)
		if row.Resembles != "" {
			p.tag(faint, "like lines "+row.Resembles)
		}
		if row.Foreign {
			p.tag(faint, "generated or vendored")
		}
		p.newline()
	}
}

func (p *printer) codePlace(place tools.CodePlace) {
	p.location(place.DocumentPath, place.StartLine)
	p.tag(nameStyle, place.Symbol)
	p.tag(faint, count(place.EndLine-place.StartLine+1, "line"))
}
