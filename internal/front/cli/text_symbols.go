package cli

import (
	"fmt"
	"strconv"
	"strings"

	"stele-context/internal/graph/xref"
	"stele-context/internal/tools"
)

// firstOf returns the first line of a range such as "12-40".
func firstOf(lines string) int {
	first, _, _ := strings.Cut(lines, "-")
	n, _ := strconv.Atoi(first)
	return n
}

func (p *printer) numbered(text string, first int) {
	lines := dedent(sourceLines(text))
	for i, line := range lines {
		p.gutter(first+i, first+len(lines))
		p.source(plain, line, nil)
	}
}

func (p *printer) guidance(text *string) {
	if text != nil {
		p.gap()
		p.wrap(noteStyle, p.inFlags(*text))
	}
}

func (p *printer) definitions(r tools.Definitions) {
	for _, d := range r.Definitions {
		p.location(d.DocumentPath, d.LineNumber)
		p.tag(faint, d.Kind)
		p.put(plain, "  ")
		p.source(plain, d.Signature, nil)
	}
	p.guidance(r.Guidance)
}

func (p *printer) references(r tools.References) {
	name := patternHighlighter(xref.LastSegment(r.Symbol), false, false)
	rows := func(heading string, rows []tools.UseRow, confidence string) {
		for _, row := range rows {
			if row.Confidence != confidence {
				continue
			}
			if heading != "" {
				p.gap()
				p.line(bold, heading)
				heading = ""
			}
			p.location(row.DocumentPath, row.LineNumber)
			if row.Scope != nil {
				p.tag(nameStyle, *row.Scope)
			}
			p.put(plain, "  ")
			p.source(plain, row.Line, name(row.Line))
		}
	}
	rows("Defined", r.Definitions, "")
	rows(count(r.Resolved, "use"), r.References, "resolved")
	rows(thousands(r.NameOnly)+" by name only", r.References, "name_only")
	if r.NamedIn != nil && r.NamedIn.FilesTotal > 0 {
		p.gap()
		p.line(bold, "Named outside code in "+count(r.NamedIn.FilesTotal, "file"))
		for _, f := range r.NamedIn.Files {
			p.location(f.Path, f.Lines[0])
			p.newline()
		}
	}
	if r.Namesakes > 0 {
		p.gap()
		p.line(faint, fmt.Sprintf("Left out: %s with another %s.", count(r.Namesakes, "line"), xref.LastSegment(r.Symbol)))
	}
	p.guidance(r.Guidance)
}

func (p *printer) outline(r tools.FileOutline) {
	p.location(r.File, 0)
	p.tag(faint, count(r.Lines, "line")+", "+count(r.SymbolsCount, "symbol"))
	p.newline()
	for _, s := range r.Symbols {
		p.gutter(s.Line, r.Lines)
		if s.Parent != "" && !strings.Contains(s.Signature, s.Parent+") ") { // A Go method stands at the top level.
			p.put(plain, "  ")
		}
		p.source(plain, s.Signature, patternHighlighter(s.Name, false, false)(s.Signature))
	}
	p.fileContext(&r.FileContext)
}

func (p *printer) fileContext(c *tools.FileContext) {
	if c == nil || len(c.Imports)+len(c.Warnings) == 0 {
		return
	}
	p.gap()
	if len(c.Imports) > 0 {
		p.put(faint, "imports ")
		p.wrap(plain, strings.Join(c.Imports, ", "))
	}
	for _, warning := range c.Warnings {
		p.line(noteStyle, warning)
	}
}

func (p *printer) symbolSource(r tools.SymbolSource) {
	p.location(r.File, firstOf(r.Lines))
	p.tag(nameStyle, r.Symbol)
	p.newline()
	p.numbered(r.Source, firstOf(r.Lines))
	p.fileContext(r.FileContext)
}

func (p *printer) candidates(r tools.SymbolCandidates) {
	for _, c := range r.Candidates {
		p.location(c.File, c.Line)
		p.tag(nameStyle, c.Name)
		p.put(plain, "  ")
		p.source(faint, c.Signature, nil)
	}
	p.guidance(&r.Hint)
}
