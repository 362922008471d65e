package tools

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"stele-context/internal/memory/legacy"
	"stele-context/internal/memory/store"
	"stele-context/internal/memory/transfer"
	"stele-context/internal/workspace"
)

// Migrated is the result of migrate. Documents and Chunks count those of the old store, and Symbols
// the dynamic symbols that were added.
type Migrated struct {
	Migrated        bool     `json:"migrated"`
	Reason          string   `json:"reason,omitempty"`
	Documents       int      `json:"documents"`
	Chunks          int      `json:"chunks"`
	Symbols         int      `json:"symbols"`
	LegacyUntouched bool     `json:"legacy_untouched"`
	Sources         []string `json:"sources"`
	KeptOnPath      int      `json:"chunks_kept_on_path"`
	transfer.Counts
}

// Exported is the result of export.
type Exported struct {
	Path string `json:"path"`
	Rows int    `json:"rows"`
}

// command runs fn like a tool's function, for what only the command line may do.
func (h *Host) command(ctx context.Context, fn func(*call) (any, error)) (*Reply, error) {
	root, err := h.root("", nil)
	if err != nil {
		return nil, err
	}
	ws, release, err := h.workspaces.Open(root)
	if err != nil {
		return nil, err
	}
	defer release()
	c := &call{ctx: ctx, host: h, request: Request{CommandLine: true}, workspace: ws}
	return c.answer(&Tool{ownView: true, run: func(c *call, _ any) (any, error) { return fn(c) }}, nil)
}

// Migrate imports what Stele's stores hold and was never imported. The reply's value is a [Migrated].
func (h *Host) Migrate(ctx context.Context) (*Reply, error) {
	return h.command(ctx, func(c *call) (any, error) {
		sources := legacy.Find(c.workspace.Project)
		if sources == nil {
			return nil, &Error{
				Message: "There is no stele_context.db or store/snapshot.json to migrate.",
				Hint:    "If Stele kept its data outside the project's .stele-context, name that folder with --storage-dir.",
			}
		}
		report, err := importLegacy(c, sources, 0)
		if err != nil {
			return nil, err
		}
		result := Migrated{
			Migrated: report.Total() > 0, Documents: report.Documents, Chunks: report.Chunks, LegacyUntouched: true,
			Symbols: report.Added[store.DynamicSymbols.Name], KeptOnPath: report.OnPath, Counts: report.Counts,
		}
		if !result.Migrated {
			result.Reason = "The old store holds nothing that was not imported before."
		}
		for _, source := range sources {
			result.Sources = append(result.Sources, source.Path())
		}
		return result, nil
	})
}

// Export hands the memory, as JSON lines, to save. The reply's value is an [Exported] with that path.
func (h *Host) Export(ctx context.Context, path string, save func(text []byte) error) (*Reply, error) {
	return h.command(ctx, func(c *call) (any, error) {
		var text []byte
		result := Exported{Path: path}
		err := c.recall(func(tx *store.Tx) (err error) {
			text, result.Rows, err = transfer.Export(tx)
			return err
		})
		if err != nil {
			return nil, err
		}
		return result, save(text)
	})
}

// Import merges an export into the memory, all or nothing. The reply's value is a [transfer.Counts].
func (h *Host) Import(ctx context.Context, name string, r io.Reader) (*Reply, error) {
	bundle, err := transfer.Parse(r)
	if err != nil {
		return nil, fmt.Errorf("nothing was imported from %s: %w", name, err)
	}
	return h.command(ctx, func(c *call) (any, error) {
		var counts transfer.Counts
		err := c.remember(func(tx *store.Tx) error {
			counts = transfer.Merge(tx, bundle)
			return nil
		})
		return counts, err
	})
}

// importLegacy takes a view of its own: the call may have none, and must not run again because of this.
func importLegacy(c *call, sources []legacy.Source, patience time.Duration) (report legacy.Report, err error) {
	err = c.workspace.Read(c.ctx, workspace.Wait{Limit: patience, Progress: c.request.Progress}, func(v *workspace.View) (err error) {
		report, err = legacy.Import(v.Project, v.View, c.workspace.Memory, sources)
		return err
	})
	for _, warning := range report.Warnings {
		c.notice("%s", warning)
	}
	return report, err
}

const notAdopted = "What Stele stored is not imported yet: "

// adoptLegacy imports Stele's stores the first time that the memory is used. It never fails the call.
func (c *call) adoptLegacy() {
	sources := legacy.Find(c.workspace.Project)
	if sources == nil || slices.ContainsFunc(c.notes.Notices, func(n string) bool { return strings.HasPrefix(n, notAdopted) }) {
		return
	}
	pending := false
	// The caller is about to meet the same error, and reports it.
	_ = c.workspace.Memory.View(func(tx *store.Tx) error {
		pending = legacy.Pending(tx, sources)
		return nil
	})
	if !pending {
		return
	}
	if report, err := importLegacy(c, sources, c.patience); err != nil {
		c.notice("%s%s. The next call tries again, as does `stele-context migrate`.", notAdopted, abridge(err.Error()))
	} else if report.Total() > 0 {
		c.notice("Imported %d rows that Stele stored. Its files are unchanged.", report.Total())
	}
}
