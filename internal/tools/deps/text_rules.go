package deps

import (
	"strings"

	"stele-context/internal/tools/render"
)

func printDocReferences(p *render.Printer, r DocReferences) {
	for _, doc := range r.ByDoc {
		for _, ref := range doc.References {
			p.Location(doc.DocFile, ref.LineNumber)
			p.Tag(render.NameStyle, ref.Symbol)
			if ref.CandidateCount > 0 {
				p.Tag(render.Faint, "one of "+render.Thousands(ref.CandidateCount)+", such as "+p.Place.Shown(ref.Candidates[0]))
			} else {
				p.Put(render.Faint, "  -> ")
				p.Location(*ref.TargetFile, ref.TargetLine)
			}
			if ref.Confidence == "name_only" {
				p.Tag(render.NoteStyle, "by name only")
			}
			p.Newline()
		}
	}
	p.Conclusion(r.Summary, r.Hint)
}

func printBoundaryViolations(p *render.Printer, r BoundaryViolations) {
	for _, rule := range r.ByRule {
		p.Gap()
		p.Put(render.ErrorStyle, rule.Rule)
		p.Tag(render.Plain, rule.From+" must not use "+rule.To)
		p.Tag(render.Faint, render.Count(rule.Count, "violation"))
		p.Newline()
		p.Wrap(render.Faint, rule.Reason)
		for _, v := range r.Violations {
			if v.RuleName == rule.Rule && v.FromPattern == rule.From && v.ToPattern == rule.To {
				printViolation(p, v)
			}
		}
	}
	p.Conclusion(r.Summary, "")
}

func printViolation(p *render.Printer, v ViolationRow) {
	p.Put(render.Plain, "  ")
	p.Location(v.SourceFile, v.Line)
	p.Tag(render.NameStyle, v.Import)
	p.Tag(render.Faint, "-> "+p.Place.Shown(v.TargetFile))
	if v.OtherTargets > 0 {
		p.Put(render.Faint, " and "+render.Count(v.OtherTargets, "other file"))
	}
	p.Newline()
}

func printGraphExport(p *render.Printer, r GraphExport) {
	if r.OutputPath != "" {
		p.Line(render.Plain, "Wrote "+p.Place.Shown(r.OutputPath)+": "+r.Summary)
	}
	for line := range strings.Lines(r.Diagram) {
		p.Line(render.Plain, strings.TrimSuffix(line, "\n"))
	}
}

func printNoBoundaries(p *render.Printer, r NoBoundaries) { p.Conclusion(r.Summary, r.Hint) }
