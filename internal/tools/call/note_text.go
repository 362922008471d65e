package call

import (
	"strconv"
	"strings"

	"stele-context/internal/tools/render"
)

func PrintAnnotations(p *render.Printer, rows []NoteRow) {
	if len(rows) == 0 {
		p.Line(render.Plain, "No notes.")
	}
	for _, n := range rows {
		p.Gap()
		p.Put(render.NumberStyle, "#"+strconv.Itoa(n.ID))
		p.Put(render.Plain, "  ")
		if n.DocumentPath == "" {
			p.Put(render.PathStyle, n.TargetType)
		} else {
			p.Location(n.DocumentPath, n.Line)
		}
		if n.TargetType == "symbol" {
			p.Tag(render.NameStyle, n.Target)
		}
		if n.Orphaned {
			p.Tag(render.NoteStyle, "orphaned")
		}
		p.Tag(render.Faint, strings.Join(n.Tags, ", "))
		p.Newline()
		printStoredText(p, n.Content)
	}
}

func printStoredText(p *render.Printer, text string) {
	for _, line := range render.SourceLines(text) {
		p.Line(render.Plain, "    "+strings.TrimRight(line, "\r"))
	}
}

// PrintLabelledText prints a stored text, if there is one, under a line that says what it is.
func PrintLabelledText(p *render.Printer, label string, stale bool, text string) {
	if text == "" {
		return
	}
	if stale {
		label += " (the code has changed since)"
	}
	p.Line(render.NoteStyle, "  "+label)
	printStoredText(p, text)
}
