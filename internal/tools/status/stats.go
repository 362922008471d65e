package status

import (
	"context"
	"errors"
	"os"

	"stele-context/internal/extract"
	"stele-context/internal/memory/store"
	"stele-context/internal/memory/tables"
	"stele-context/internal/sys/version"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
	"stele-context/internal/workspace"
)

var StatsTool = call.Declare(call.Tool{
	Name: "stats", Group: "core", Mode: call.Full, ReadOnly: true,
	BatchName:   "get_stats",
	Description: "Counts of indexed files, chunks, notes and locks, and the settings in force. For problems use doctor.",
	Example:     "stats --compact",
}, stats)

// Storage returns the counts of stats for the host's project, or nil while its index is being built.
func Storage(h *call.Host, ctx context.Context) (storage *StorageStats, err error) {
	root, err := h.RootFor("", nil)
	if err != nil {
		return nil, err
	}
	ws, release, err := h.Workspaces.Open(root)
	if err != nil {
		return nil, err
	}
	defer release()
	c := &call.Call{Ctx: ctx, Host: h, Workspace: ws, Patience: call.StatusPatience}
	err = c.Read(func() error {
		s, err := stats(c, &statsArgs{})
		storage = &s.Storage
		return err
	})
	if _, building := errors.AsType[*workspace.Building](err); building {
		return nil, nil
	}
	return storage, err
}

type statsArgs struct {
	Compact bool `json:"compact" help:"Keep only the main counts and settings."`
}

// Stats is the result of stats. In its blocks, a pointer that is never set is a key about Stele's
// internals, and the embedded details are what compact leaves out.
type Stats struct {
	Version     string       `json:"version"`
	Storage     StorageStats `json:"storage"`
	Index       IndexStats   `json:"index"`
	Config      ConfigStats  `json:"config"`
	IndexHealth IndexHealth  `json:"index_health"`
	ProjectRoot string       `json:"project_root"`
	Compact     bool         `json:"compact,omitempty"`
}

// StorageStats counts what is stored.
type StorageStats struct {
	ChunkCount    int    `json:"chunk_count"`
	DocumentCount int    `json:"document_count"`
	TotalTokens   int    `json:"total_tokens"`
	SymbolCount   int    `json:"symbol_count"`
	DatabaseBytes int64  `json:"database_size_bytes"`
	StorageDir    string `json:"storage_dir"`
	*StorageDetails
}

// StorageDetails counts what the memory holds.
type StorageDetails struct {
	SessionCount    int      `json:"session_count"`
	VersionCount    *int     `json:"version_count"`
	AnnotationCount int      `json:"annotation_count"`
	HistoryCount    int      `json:"history_count"`
	KVBytes         int      `json:"kv_cache_size_bytes"`
	DefinitionCount int      `json:"definition_count"`
	ReferenceCount  *int     `json:"reference_count"`
	EdgeCount       *int     `json:"edge_count"`
	RuntimeSymbols  int      `json:"runtime_symbol_count"`
	LockedDocuments int      `json:"locked_documents"`
	ExpiredLocks    int      `json:"expired_locks"`
	LockAgents      int      `json:"active_lock_agents"`
	TotalConflicts  int      `json:"total_conflicts"`
	LastConflictAt  *float64 `json:"last_conflict_at"`
}

// IndexStats describes the search index.
type IndexStats struct {
	ChunkCount int `json:"chunk_count"`
	*IndexDetails
}

// IndexDetails are about Stele's vector graph.
type IndexDetails struct {
	NodeCount      *int     `json:"node_count"`
	MaxLevel       *int     `json:"max_level"`
	AvgConnections *float64 `json:"avg_connections"`
	InsertCount    *int     `json:"insert_count"`
}

// ConfigStats has the settings in force.
type ConfigStats struct {
	ChunkSize    int `json:"chunk_size"`
	MaxChunkSize int `json:"max_chunk_size"`
	*ConfigDetails
}

// ConfigDetails has Stele's thresholds, and search_alpha if the project sets it.
type ConfigDetails struct {
	MergeThreshold  *float64 `json:"merge_threshold"`
	ChangeThreshold *float64 `json:"change_threshold"`
	SearchAlpha     *float64 `json:"search_alpha"`
}

func stats(c *call.Call, args *statsArgs) (Stats, error) {
	v := c.View
	s := Stats{
		Version: version.Version, Index: IndexStats{ChunkCount: v.Chunks}, IndexHealth: Health(c), ProjectRoot: v.Project.Root, Compact: args.Compact,
		Storage: StorageStats{
			ChunkCount: v.Chunks, DocumentCount: v.Files, TotalTokens: textfile.Tokens(v.Bytes), SymbolCount: v.Symbols,
			DatabaseBytes: databaseBytes(c), StorageDir: v.Project.StorageDir(),
		},
	}
	s.Config.ChunkSize, s.Config.MaxChunkSize = extract.ChunkSizes(v.Tree.Config())
	if args.Compact {
		return s, nil
	}
	s.Index.IndexDetails, s.Config.ConfigDetails = &IndexDetails{}, &ConfigDetails{SearchAlpha: v.Tree.Config().SearchAlpha}
	err := c.Recall(func(tx *store.Tx) error {
		s.Storage.StorageDetails = storageDetails(tables.Count(tx, store.Now()), v.Symbols)
		return nil
	})
	return s, err
}

func storageDetails(n tables.Counts, definitions int) *StorageDetails {
	return &StorageDetails{
		SessionCount: n.Sessions, AnnotationCount: n.Notes, HistoryCount: n.Runs, KVBytes: n.KVBytes,
		DefinitionCount: definitions, RuntimeSymbols: n.DynamicSymbols,
		LockedDocuments: n.HeldLocks, ExpiredLocks: n.ExpiredLocks, LockAgents: n.LockHolders,
		TotalConflicts: n.Conflicts, LastConflictAt: n.LastConflictAt,
	}
}

// databaseBytes is the size of the index and the memory together.
func databaseBytes(c *call.Call) int64 {
	size := int64(c.View.StoredBytes())
	entries, _ := os.ReadDir(c.Workspace.Project.MemoryDir()) // There is no folder until the first write.
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			size += info.Size()
		}
	}
	return size
}
