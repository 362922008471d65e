package cli

import (
	"fmt"
	"slices"

	"stele-context/internal/front/setup"
	"stele-context/internal/memory/store"
	"stele-context/internal/sys/version"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
	"stele-context/internal/tools/status"
)

// printDoctor prints the tool's result alone, as `call doctor` gives it.
func printDoctor(p *render.Printer, d status.Doctor) {
	printCheckup(p, &call.Reply{Value: d}, []setup.Check{checkStorage(d)})
}

// printCheckup prints the checks, and the tool's reply unless it is nil.
func printCheckup(p *render.Printer, reply *call.Reply, checks []setup.Check) {
	printFinding(p, "Version", version.Version)
	for _, check := range checks {
		printCheck(p, check)
	}
	var alerts []string
	if reply != nil {
		d := reply.Value.(status.Doctor)
		printFinding(p, "Project", d.ProjectRoot)
		printFinding(p, "Index", render.Count(d.DocumentCount, "file")+", "+render.Count(d.ChunkCount, "chunk")+", "+render.Count(d.IndexHealth.SymbolRows, "definition"))
		printFinding(p, "Skipped", status.SkipCounts(d.Skipped))
		printFinding(p, "Memory", render.Count(d.DBHealth.TableRows[store.Notes.Name], "note")+", "+render.Count(d.SearchQuality.Tier2Chunks, "enriched chunk"))
		if d.ToolGroups != nil {
			p.Wrap(render.Plain, fmt.Sprint(d.ToolGroups))
		}
		alerts = alertsOf(d)
		defer printNotes(p, reply.Notes)
	}
	p.Gap()
	for _, alert := range alerts {
		p.Put(render.NoteStyle, "warning: ")
		p.Wrap(render.Plain, alert)
	}
	problems := len(slices.DeleteFunc(slices.Clone(checks), func(c setup.Check) bool { return c.Status != setup.Problem }))
	if problems > 0 {
		p.Line(render.ErrorStyle, render.Count(problems, "problem")+" found.")
	} else if len(alerts) == 0 {
		p.Line(render.NumberStyle, "No problems found.")
	}
}

func alertsOf(d status.Doctor) []string {
	alerts := slices.Concat(d.IndexHealth.Alerts, d.DBHealth.GrowthAlerts)
	if d.ToolGroupsWarning != "" {
		alerts = append(alerts, d.ToolGroupsWarning)
	}
	if d.Environment.Total > 0 {
		alerts = append(alerts, "Stale Python files may shadow the source; environment-check lists them.")
	}
	return alerts
}

func printFinding(p *render.Printer, label, value string) {
	printCheck(p, setup.Check{Title: label, Detail: value})
}

// printCheck does not wrap its lines, so that a path or a command in them can be copied.
func printCheck(p *render.Printer, c setup.Check) {
	p.Put(render.Bold, c.Title)
	p.PadTo(clientColumns)
	switch c.Status {
	case setup.Note:
		p.Put(render.NoteStyle, "note: ")
	case setup.Problem:
		p.Put(render.ErrorStyle, "problem: ")
	}
	p.Line(render.Plain, c.Detail)
	if c.Fix != "" {
		p.PadTo(clientColumns)
		p.Line(render.Faint, c.Fix)
	}
}
