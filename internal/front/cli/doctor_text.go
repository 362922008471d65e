package cli

import (
	"fmt"
	"slices"

	"stele-context/internal/front/setup"
	"stele-context/internal/memory/store"
	"stele-context/internal/sys/version"
	"stele-context/internal/tools"
)

// doctor prints the tool's result alone, as `call doctor` gives it.
func (p *printer) doctor(d tools.Doctor) {
	p.checkup(&tools.Reply{Value: d}, []setup.Check{checkStorage(d)})
}

// checkup prints the checks, and the tool's reply unless it is nil.
func (p *printer) checkup(reply *tools.Reply, checks []setup.Check) {
	p.finding("Version", version.Version)
	for _, check := range checks {
		p.check(check)
	}
	var alerts []string
	if reply != nil {
		d := reply.Value.(tools.Doctor)
		p.finding("Project", d.ProjectRoot)
		p.finding("Index", count(d.DocumentCount, "file")+", "+count(d.ChunkCount, "chunk")+", "+count(d.IndexHealth.SymbolRows, "definition"))
		p.finding("Skipped", skipCounts(d.Skipped))
		p.finding("Memory", count(d.DBHealth.TableRows[store.Notes.Name], "note")+", "+count(d.SearchQuality.Tier2Chunks, "enriched chunk"))
		if d.ToolGroups != nil {
			p.wrap(plain, fmt.Sprint(d.ToolGroups))
		}
		alerts = alertsOf(d)
		defer p.notes(reply.Notes)
	}
	p.gap()
	for _, alert := range alerts {
		p.put(noteStyle, "warning: ")
		p.wrap(plain, alert)
	}
	problems := len(slices.DeleteFunc(slices.Clone(checks), func(c setup.Check) bool { return c.Status != setup.Problem }))
	if problems > 0 {
		p.line(errorStyle, count(problems, "problem")+" found.")
	} else if len(alerts) == 0 {
		p.line(numberStyle, "No problems found.")
	}
}

func alertsOf(d tools.Doctor) []string {
	alerts := slices.Concat(d.IndexHealth.Alerts, d.DBHealth.GrowthAlerts)
	if d.ToolGroupsWarning != "" {
		alerts = append(alerts, d.ToolGroupsWarning)
	}
	if d.Environment.Total > 0 {
		alerts = append(alerts, "Stale Python files may shadow the source; environment-check lists them.")
	}
	return alerts
}

func (p *printer) finding(label, value string) { p.check(setup.Check{Title: label, Detail: value}) }

// check does not wrap its lines, so that a path or a command in them can be copied.
func (p *printer) check(c setup.Check) {
	p.put(bold, c.Title)
	p.padTo(clientColumns)
	switch c.Status {
	case setup.Note:
		p.put(noteStyle, "note: ")
	case setup.Problem:
		p.put(errorStyle, "problem: ")
	}
	p.line(plain, c.Detail)
	if c.Fix != "" {
		p.padTo(clientColumns)
		p.line(faint, c.Fix)
	}
}
