package spending

import (
	"strings"

	"stele-context/internal/tools/render"
)

// printTable prints a text whose tables are already padded. Only its prose is wrapped.
func printTable(p *render.Printer, table interface{ PlainText() string }) {
	text := table.PlainText()
	for _, line := range strings.Split(strings.TrimSpace(text), "\n") {
		switch {
		case strings.HasPrefix(line, "#"):
			p.Line(render.Bold, line)
		case strings.HasPrefix(line, "|"):
			p.Line(render.Plain, line)
		default:
			p.Wrap(render.Plain, line)
		}
	}
}

func printDashboard(p *render.Printer, r DashboardResult) {
	p.Line(render.Plain, r.PlainText())
	p.Line(render.Faint, "Ctrl-C stops it.")
}
