package tools

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"stele-context/internal/embed"
	"stele-context/internal/memory/coord"
	"stele-context/internal/memory/store"
	"stele-context/internal/workspace"
)

var indexStatusTool = declare(Tool{
	Name: "index_status", Group: "index", Mode: Standard, ReadOnly: true, ownView: true,
	Description: "Whether the index is ready, its size, and what it skipped. With path, why that file is or is not indexed: use when a search misses a file.",
	Example:     "index-status src/generated/api.ts",
}, indexStatus)

// statusPatience is how long a server's index_status waits before it reports a build's progress.
const statusPatience = time.Second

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

func indexStatus(c *call, args *indexStatusArgs) (IndexStatus, error) {
	status := IndexStatus{State: "ready", ProjectRoot: c.workspace.Project.Root, Skipped: map[string]int{}}
	c.patience = min(c.patience, statusPatience)
	err := c.read(func() (err error) {
		status.Documents, status.Chunks, status.Skipped = c.view.Files, c.view.Chunks, c.skipCounts()
		status.Embeddings = c.embeddingStatus()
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

func pathStatus(c *call, arg string) (*PathStatus, error) {
	rel, err := c.rel(arg)
	if err != nil {
		return nil, err
	}
	if skip, ok := c.whySkipped(rel); ok {
		return &PathStatus{Path: rel, Reason: skip.Reason, Rule: skip.Rule}, nil
	}
	if slices.Contains(slices.Collect(c.view.Tree.Dirs()), rel) {
		status := &PathStatus{Path: rel, Indexed: true}
		for f := range c.view.At(rel) {
			status.Chunks += f.Chunks()
		}
		return status, nil
	}
	f, err := c.file(rel)
	if err != nil {
		return &PathStatus{Path: rel, Reason: "not_found", Rule: err.Error()}, nil
	}
	status := &PathStatus{Path: rel, Indexed: true, Language: f.Language().Name, Chunks: f.Chunks()}
	_ = c.recall(func(tx *store.Tx) error { // The sweep has reported a memory that cannot be read.
		if agent, ok := coord.IncludedBy(tx, rel); ok {
			status.Reason, status.Rule = "included", fmt.Sprintf("named in a call of index by %q; remove takes it out", agent)
		}
		return nil
	})
	return status, nil
}

func unixSeconds(t time.Time) float64 { return float64(t.UnixMilli()) / 1000 }
