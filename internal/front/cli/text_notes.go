package cli

import (
	"strconv"
	"strings"

	"stele-context/internal/tools"
)

func (p *printer) annotations(rows []tools.NoteRow) {
	if len(rows) == 0 {
		p.line(plain, "No notes.")
	}
	for _, n := range rows {
		p.gap()
		p.put(numberStyle, "#"+strconv.Itoa(n.ID))
		p.put(plain, "  ")
		if n.DocumentPath == "" {
			p.put(pathStyle, n.TargetType)
		} else {
			p.location(n.DocumentPath, n.Line)
		}
		if n.TargetType == "symbol" {
			p.tag(nameStyle, n.Target)
		}
		if n.Orphaned {
			p.tag(noteStyle, "orphaned")
		}
		p.tag(faint, strings.Join(n.Tags, ", "))
		p.newline()
		p.storedText(n.Content)
	}
}

func (p *printer) storedText(text string) {
	for _, line := range sourceLines(text) {
		p.line(plain, "    "+strings.TrimRight(line, "\r"))
	}
}

// labelledText prints a stored text, if there is one, under a line that says what it is.
func (p *printer) labelledText(label string, stale bool, text string) {
	if text == "" {
		return
	}
	if stale {
		label += " (the code has changed since)"
	}
	p.line(noteStyle, "  "+label)
	p.storedText(text)
}

func (p *printer) symbolWithNotes(r tools.SymbolSource) {
	p.symbolSource(r)
	for _, s := range r.Summaries {
		p.gap()
		p.labelledText("summary", s.Stale, s.Summary)
		p.labelledText("agent notes", s.Stale, s.AgentNotes)
	}
	if r.Annotations != nil {
		p.annotations(r.Annotations)
	}
}

// searchRows prints the rows of search and query, each with its found notes and its edges.
func (p *printer) searchRows(query string, rows []tools.SearchRow, toHit func(tools.SearchRow) hit) {
	if len(rows) == 0 {
		p.line(plain, "No results.")
	}
	highlight := queryHighlighter(query)
	for _, row := range rows {
		p.gap()
		if row.StartLine > 0 {
			p.hit(toHit(row), highlight)
		} else if row.DocumentPath == "" {
			p.line(pathStyle, "project")
		} else {
			p.line(pathStyle, row.DocumentPath)
		}
		for _, n := range row.Notes {
			label := strings.ReplaceAll(n.Source, "_", " ")
			if n.AnnotationID > 0 {
				label = "note #" + strconv.Itoa(n.AnnotationID)
			}
			if n.Orphaned {
				label += " (orphaned)"
			}
			p.labelledText(label, n.Stale, n.Text)
		}
		if row.Edges != nil {
			p.rowEdges("uses", row.Edges.DependsOn)
			p.rowEdges("used by", row.Edges.DependedOnBy)
		}
	}
}

func (p *printer) rowEdges(label string, edges []tools.RowEdge) {
	for _, e := range edges {
		p.put(faint, "  "+label+" ")
		p.location(e.DocumentPath, e.Line)
		p.tag(nameStyle, e.Symbol)
		p.newline()
	}
}
