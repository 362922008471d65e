package status

import (
	"cmp"
	"path"
	"strings"

	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
)

var ProjectBriefTool = call.Declare(call.Tool{
	Name: "project_brief", Group: "core", Mode: call.Full, ReadOnly: true,
	BatchName:   "get_project_brief",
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

func projectBrief(c *call.Call, args *projectBriefArgs) (ProjectBrief, error) {
	v := c.View
	brief := ProjectBrief{
		Purpose: "Where the bulk of the project is, to choose what to read first.",
		Totals:  BriefTotals{v.Files, v.Chunks, textfile.Tokens(v.Bytes)}, Extensions: map[string]int{},
		IndexHealth: Health(c), ProjectRoot: v.Project.Root,
	}
	files := largestFirst(c.View.View, "")
	for _, f := range files {
		brief.Extensions[cmp.Or(strings.ToLower(path.Ext(f.Path())), "(none)")]++
	}
	c.Reserve(brief)
	var err error
	brief.Largest, err = call.Page(c, "largest_files_by_tokens", len(files), args.Offset, args.TopN, func(i int) (Document, error) {
		return document(files[i]), nil
	})
	return brief, err
}
