package status

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"stele-context/internal/embed"
	"stele-context/internal/memory/coord"
	"stele-context/internal/memory/store"
	"stele-context/internal/project"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
	"stele-context/internal/workspace"
)

var IndexStatusTool = call.Declare(call.Tool{
	Name: "index_status", Group: "index", Mode: call.Standard, ReadOnly: true, OwnView: true,
	AlsoIn:      []call.Mode{call.Kalpana},
	Description: "Whether the index is ready, its size, and what it skipped. With path, why that file is or is not indexed: use when a search misses a file.",
	Example:     "index-status src/generated/api.ts",
	Text:        render.As(printIndexStatus),
}, indexStatus)

type indexStatusArgs struct {
	Path string `json:"path" is:"positional" help:"A file to explain."`
}

// IndexStatus is the result of index_status.
type IndexStatus struct {
	// State is "ready" or "building". While building, the counts are not yet known and stay 0.
	State       string         `json:"state"`
	ProjectRoot string         `json:"project_root"`
	Documents   int            `json:"documents"`
	Chunks      int            `json:"chunks"`
	Progress    *Progress      `json:"progress,omitempty"`
	Skipped     map[string]int `json:"skipped"`
	Embeddings  *embed.Status  `json:"embeddings,omitempty"`
	Path        *PathStatus    `json:"path,omitempty"`
}

// Progress counts the files of a build.
type Progress struct {
	Done  int `json:"done"`
	Total int `json:"total"`
}

// PathStatus says whether one file is indexed, and if not, by which rule.
type PathStatus struct {
	Path     string `json:"path"`
	Indexed  bool   `json:"indexed"`
	Language string `json:"language,omitempty"`
	Chunks   int    `json:"chunks,omitempty"`
	Reason   string `json:"reason,omitempty"`
	Rule     string `json:"rule,omitempty"`
}

func indexStatus(c *call.Call, args *indexStatusArgs) (IndexStatus, error) {
	status := IndexStatus{State: "ready", ProjectRoot: c.Workspace.Project.Root, Skipped: map[string]int{}}
	c.Patience = min(c.Patience, call.StatusPatience)
	err := c.Read(func() (err error) {
		status.Documents, status.Chunks, status.Skipped = c.View.Files, c.View.Chunks, c.SkipCounts()
		status.Embeddings = c.EmbeddingStatus()
		if args.Path != "" {
			status.Path, err = pathStatus(c, args.Path)
		}
		return err
	})
	if building, ok := errors.AsType[*workspace.Building](err); ok {
		status.State, status.Progress = "building", &Progress{building.Done, building.Total}
		return status, nil
	}
	return status, err
}

func pathStatus(c *call.Call, arg string) (*PathStatus, error) {
	if link, err := c.View.Project.Unresolved(arg); err == nil {
		if skip, _ := c.View.Tree.Why(link); skip.Reason == project.ReasonSymlink {
			return &PathStatus{Path: link, Reason: skip.Reason, Rule: skip.Rule}, nil
		}
	}
	rel, err := c.Rel(arg)
	if err != nil {
		return nil, err
	}
	if skip, ok := c.WhySkipped(rel); ok {
		return &PathStatus{Path: rel, Reason: skip.Reason, Rule: skip.Rule}, nil
	}
	if slices.Contains(slices.Collect(c.View.Tree.Dirs()), rel) {
		status := &PathStatus{Path: rel, Indexed: true}
		for f := range c.View.At(rel) {
			status.Chunks += f.Chunks()
		}
		return status, nil
	}
	f, err := c.File(rel)
	if err != nil {
		return &PathStatus{Path: rel, Reason: "not_found", Rule: err.Error()}, nil
	}
	status := &PathStatus{Path: rel, Indexed: true, Language: f.Language().Name, Chunks: f.Chunks()}
	_ = c.Recall(func(tx *store.Tx) error { // The sweep has reported a memory that cannot be read.
		if agent, ok := coord.IncludedBy(tx, rel); ok {
			status.Reason, status.Rule = "included", fmt.Sprintf("named in a call of index by %q; remove takes it out", agent)
		}
		return nil
	})
	return status, nil
}

func unixSeconds(t time.Time) float64 { return float64(t.UnixMilli()) / 1000 }
