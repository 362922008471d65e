// Package backup has the commands that export, import, migrate and clear the memory.
package backup

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"stele-context/internal/memory/legacy"
	"stele-context/internal/memory/store"
	"stele-context/internal/memory/transfer"
	"stele-context/internal/tools/call"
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

// Migrate imports what Stele's stores hold and was never imported. The reply's value is a [Migrated].
func Migrate(h *call.Host, ctx context.Context) (*call.Reply, error) {
	return h.Command(ctx, func(c *call.Call) (any, error) {
		sources := legacy.Find(c.Workspace.Project)
		if sources == nil {
			return nil, &call.Error{
				Message: "There is no stele_context.db or store/snapshot.json to migrate.",
				Hint:    "If Stele kept its data outside the project's .stele-context, name that folder with --storage-dir.",
			}
		}
		report, err := call.ImportLegacy(c, sources, 0)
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
func Export(h *call.Host, ctx context.Context, path string, save func(text []byte) error) (*call.Reply, error) {
	return h.Command(ctx, func(c *call.Call) (any, error) {
		if isInFolder(path, c.Workspace.Project.MemoryDir()) {
			return nil, fmt.Errorf("cannot export to %s, which is in the memory's own folder; name a file elsewhere", path)
		}
		var text []byte
		result := Exported{Path: path}
		err := c.Recall(func(tx *store.Tx) (err error) {
			text, result.Rows, err = transfer.Export(tx)
			return err
		})
		if err != nil {
			return nil, err
		}
		return result, save(text)
	})
}

func isInFolder(file, folder string) bool {
	a, errA := os.Stat(filepath.Dir(file))
	b, errB := os.Stat(folder)
	return errA == nil && errB == nil && os.SameFile(a, b) && file != "" && file != "-"
}

// Import merges an export into the memory, all or nothing. The reply's value is a [transfer.Counts].
func Import(h *call.Host, ctx context.Context, name string, r io.Reader) (*call.Reply, error) {
	bundle, err := transfer.Parse(r)
	if err != nil {
		return nil, fmt.Errorf("nothing was imported from %s: %w", name, err)
	}
	return h.Command(ctx, func(c *call.Call) (any, error) {
		var counts transfer.Counts
		err := c.Remember(func(tx *store.Tx) error {
			counts = transfer.Merge(tx, bundle)
			return nil
		})
		return counts, err
	})
}
