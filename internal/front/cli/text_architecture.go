package cli

import (
	"strings"

	"stele-context/internal/tools"
)

func (p *printer) docReferences(r tools.DocReferences) {
	for _, doc := range r.ByDoc {
		for _, ref := range doc.References {
			p.location(doc.DocFile, ref.LineNumber)
			p.tag(nameStyle, ref.Symbol)
			if ref.CandidateCount > 0 {
				p.tag(faint, "one of "+thousands(ref.CandidateCount)+", such as "+p.place.shown(ref.Candidates[0]))
			} else {
				p.put(faint, "  -> ")
				p.location(*ref.TargetFile, ref.TargetLine)
			}
			if ref.Confidence == "name_only" {
				p.tag(noteStyle, "by name only")
			}
			p.newline()
		}
	}
	p.conclusion(r.Summary, r.Hint)
}

func (p *printer) boundaryViolations(r tools.BoundaryViolations) {
	for _, rule := range r.ByRule {
		p.gap()
		p.put(errorStyle, rule.Rule)
		p.tag(plain, rule.From+" must not use "+rule.To)
		p.tag(faint, count(rule.Count, "violation"))
		p.newline()
		p.wrap(faint, rule.Reason)
		for _, v := range r.Violations {
			if v.RuleName == rule.Rule && v.FromPattern == rule.From && v.ToPattern == rule.To {
				p.violation(v)
			}
		}
	}
	p.conclusion(r.Summary, "")
}

func (p *printer) violation(v tools.ViolationRow) {
	p.put(plain, "  ")
	p.location(v.SourceFile, v.Line)
	p.tag(nameStyle, v.Import)
	p.tag(faint, "-> "+p.place.shown(v.TargetFile))
	if v.OtherTargets > 0 {
		p.put(faint, " and "+count(v.OtherTargets, "other file"))
	}
	p.newline()
}

func (p *printer) graphExport(r tools.GraphExport) {
	if r.OutputPath != "" {
		p.line(plain, "Wrote "+p.place.shown(r.OutputPath)+": "+r.Summary)
	}
	for line := range strings.Lines(r.Diagram) {
		p.line(plain, strings.TrimSuffix(line, "\n"))
	}
}

// conclusion ends a result with its summary, and its hint if it has one.
func (p *printer) conclusion(summary, hint string) {
	p.gap()
	p.line(bold, summary)
	if hint != "" {
		p.wrap(faint, hint)
	}
}
