package tools

import (
	"cmp"
	"path"
	"strings"

	"stele-context/internal/text/textfile"
)

var projectBriefTool = declare(Tool{
	Name: "project_brief", Group: "core", Mode: Full, ReadOnly: true,
	Description: "A first look at a project: its size, its kinds of file and its largest files.",
	Example:     "project-brief --top-n 10",
}, projectBrief)

type projectBriefArgs struct {
	TopN   int `json:"top_n" default:"40" is:"limit" alias:"limit" help:"How many of the largest files; 0 for all."`
	Offset int `json:"offset" help:"Files to skip."`
}

// ProjectBrief is the result of project_brief.
type ProjectBrief struct {
	Purpose     string         `json:"purpose"`
	Totals      BriefTotals    `json:"totals"`
	Extensions  map[string]int `json:"extensions"`
	Largest     []Document     `json:"largest_files_by_tokens"`
	IndexHealth IndexHealth    `json:"index_health"`
	ProjectRoot string         `json:"project_root"`
}

// BriefTotals is the size of a project.
type BriefTotals struct {
	Documents   int `json:"documents"`
	Chunks      int `json:"chunks"`
	TotalTokens int `json:"total_tokens"`
}

func projectBrief(c *call, args *projectBriefArgs) (ProjectBrief, error) {
	v := c.view
	brief := ProjectBrief{
		Purpose: "Where the bulk of the project is, to choose what to read first.",
		Totals:  BriefTotals{v.Files, v.Chunks, textfile.Tokens(v.Bytes)}, Extensions: map[string]int{},
		IndexHealth: c.health(), ProjectRoot: v.Project.Root,
	}
	files := largestFirst(c.view.View, "")
	for _, f := range files {
		brief.Extensions[cmp.Or(strings.ToLower(path.Ext(f.Path())), "(none)")]++
	}
	c.reserve(brief)
	var err error
	brief.Largest, err = page(c, "largest_files_by_tokens", len(files), args.Offset, args.TopN, func(i int) (Document, error) {
		return document(files[i]), nil
	})
	return brief, err
}
