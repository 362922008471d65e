package cli

import (
	"fmt"
	"strings"

	"stele-context/internal/tools"
)

// row prints a location and a remark on one line.
func (p *printer) row(path string, line int, remark string) {
	p.location(path, line)
	p.tag(faint, remark)
	p.newline()
}

func (p *printer) impact(r tools.Impact) {
	if r.Changed != nil {
		p.put(bold, "Changed ")
		p.wrap(nameStyle, strings.Join(r.Changed, ", "))
	}
	p.heading(fmt.Sprintf("Reaches %s in %s", count(r.AffectedChunks, "definition"), count(r.AffectedFiles, "file")))
	for _, f := range r.Files {
		p.row(f.Path, f.Line, strings.Join(f.Via, " → "))
	}
	for _, c := range r.Chunks {
		p.row(c.DocumentPath, c.Line, strings.Join(c.Via, " → "))
	}
	if r.NameOnlyFiles > 0 {
		p.heading("By name only, in " + count(r.NameOnlyFiles, "file"))
	}
	for _, f := range r.NameOnly {
		p.row(f.Path, f.Line, strings.Join(f.Via, " → "))
	}
	if len(r.Tests) > 0 {
		p.heading("Tests to run")
	}
	for _, path := range r.Tests {
		p.row(path, 0, "")
	}
	p.guidance(nonEmpty(r.Hint))
}

func nonEmpty(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func (p *printer) coupling(r tools.Coupling) {
	for _, f := range r.CoupledFiles {
		p.location(f.Path, 0)
		p.tag(nameStyle, fmt.Sprintf("%s, %d", strings.ReplaceAll(f.Direction, "_", " "), f.EdgeCount))
		p.put(plain, "  ")
		p.source(faint, strings.Join(append(f.SharedSymbols, f.SharedConsumers...), ", "), nil)
	}
	p.guidance(nonEmpty(r.Hint))
}

func reason(n tools.Neighbour) string {
	verb := "imports "
	if n.Implicit {
		verb = "uses "
	}
	return verb + strings.Join(n.Imports, ", ")
}

func (p *printer) dependencies(r tools.Dependencies) {
	p.heading("Depends on " + count(r.DependencyCount, "file"))
	for _, n := range r.Dependencies {
		p.row(n.File, 0, strings.TrimSpace(n.Via+" "+reason(n)))
	}
	if len(r.Unresolved) > 0 {
		p.heading("Unresolved")
	}
	for _, u := range r.Unresolved {
		p.row(r.File, u.Line, u.Import)
	}
}

func (p *printer) dependents(r tools.Dependents) {
	p.heading("Depended on by " + count(r.DependentCount, "file"))
	for _, n := range r.Dependents {
		p.row(n.File, n.Line, reason(n))
	}
}

func (p *printer) blastRadius(r tools.BlastRadius) {
	p.heading(r.Severity)
	for _, e := range r.Edges {
		p.row(e.To, e.Line, fmt.Sprintf("depth %d, through %s", e.Depth, e.From))
	}
}

func (p *printer) cycles(r tools.Cycles) {
	p.wrap(plain, r.Summary)
	for _, c := range r.Cycles {
		p.heading(fmt.Sprintf("%s; one loop:", count(c.FileCount, "file")))
		for _, e := range c.Edges {
			p.row(e.From, e.Line, "imports "+e.To)
		}
	}
}

func (p *printer) deadCode(r tools.DeadCode) {
	p.heading(r.Summary)
	for _, path := range r.DeadFiles {
		p.row(path, 0, "")
	}
	if r.Total > 0 {
		p.guidance(&r.Note)
	}
}

func (p *printer) hubs(r tools.MostCoupled) {
	p.heading(r.Summary)
	for _, f := range r.Files {
		p.row(f.Path, 0, fmt.Sprintf("%d in, %d out", f.InDegree, f.OutDegree))
	}
}
