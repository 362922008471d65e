package dashboard

import (
	"cmp"
	"maps"
	"slices"

	"stele-context/internal/embed"
	"stele-context/internal/project"
	"stele-context/internal/sys/order"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/status"
)

var DashboardHealthTool = call.Declare(call.Tool{
	Name: "dashboard_health", ReadOnly: true,
	Description: "The index's size and alerts, and what it skipped, by reason.",
}, dashboardHealth)

// HealthView is the result of dashboard_health.
type HealthView struct {
	status.IndexHealth
	ProjectRoot string          `json:"project_root"`
	IndexBytes  int             `json:"index_bytes"`
	SourceBytes int             `json:"source_bytes"`
	Watching    bool            `json:"watching"`
	Embeddings  *embed.Status   `json:"embeddings,omitempty"`
	Languages   []LanguageFiles `json:"languages"`
	Skipped     []SkipGroup     `json:"skipped"`
}

// LanguageFiles counts the indexed files of one language.
type LanguageFiles struct {
	Name  string `json:"name"`
	Files int    `json:"files"`
}

// A SkipGroup is the files and folders that are left out for one reason.
type SkipGroup struct {
	Reason string `json:"reason"`
	Capped[SkipRow]
}

// A SkipRow is a file, or a folder with a slash at its end, and the rule that hides it.
type SkipRow struct {
	Path string `json:"path"`
	Rule string `json:"rule"`
}

type dashboardHealthArgs struct {
	All bool `json:"all" help:"List every skipped file."`
}

func dashboardHealth(c *call.Call, args *dashboardHealthArgs) (HealthView, error) {
	view := HealthView{
		IndexHealth: status.Health(c), ProjectRoot: c.View.Project.Root,
		IndexBytes: c.View.StoredBytes(), SourceBytes: c.View.Bytes, Watching: c.Workspace.Watching(),
		Embeddings: c.EmbeddingStatus(), Languages: []LanguageFiles{}, Skipped: skipGroups(c, limit(maxListedFiles, args.All)),
	}
	files := map[string]int{}
	for f := range c.View.Under("") {
		files[f.Language().Name]++
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		view.Languages = append(view.Languages, LanguageFiles{name, files[name]})
	}
	order.Stable(view.Languages, func(a, b LanguageFiles) int { return b.Files - a.Files })
	return view, nil
}

func skipGroups(c *call.Call, most int) []SkipGroup {
	byReason := map[string][]project.Skip{}
	for skip := range c.View.Tree.Skipped() {
		byReason[skip.Reason] = append(byReason[skip.Reason], skip)
	}
	for f := range c.View.Skipped() {
		byReason[f.Skip()] = append(byReason[f.Skip()], project.Skip{Path: f.Path(), Rule: call.ContentRules[f.Skip()]})
	}
	groups := []SkipGroup{}
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		skips := byReason[reason]
		order.Sort(skips, func(a, b project.Skip) int { return cmp.Compare(a.Path, b.Path) })
		groups = append(groups, SkipGroup{reason, capped(skips, most, func(skip project.Skip) SkipRow {
			if skip.Dir {
				skip.Path += "/"
			}
			return SkipRow{skip.Path, skip.Rule}
		})})
	}
	return groups
}
