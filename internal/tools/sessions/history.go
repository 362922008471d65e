package sessions

import (
	"encoding/json"

	"stele-context/internal/memory/session"
	"stele-context/internal/memory/store"
	"stele-context/internal/tools/call"
)

// maxLoggedUnchanged keeps a run's record small in a large project. Its totals count the rest.
const maxLoggedUnchanged = 50

var HistoryTool = call.Declare(call.Tool{
	Name: "history", Group: "index", Mode: call.Standard, ReadOnly: true,
	BatchName:   "get_history",
	Description: "Past runs of detect_changes by every session, newest first.",
	Example:     "history --document src/cart.py",
}, runHistory)

var PruneHistoryTool = call.Declare(call.Tool{
	Name: "prune_history", Group: "index", Mode: call.Standard, Idempotent: true,
	Description: "Delete old runs of detect_changes from the history, by age or by count.",
	Example:     "prune-history --max-entries 100",
}, pruneHistory)

// logRun adds a run to the history, and applies max_history_entries.
func logRun(c *call.Call, tx *store.Tx, sessionID, reason string, summary Changes) {
	summary.Unchanged = summary.Unchanged[:min(len(summary.Unchanged), maxLoggedUnchanged)]
	keep := session.DefaultMaxRuns
	if set := c.View.Tree.Config().MaxHistoryEntries; set != nil {
		keep = *set
	}
	session.LogRun(tx, store.Run{Session: sessionID, Reason: reason, Summary: call.Encode(summary), At: store.Now()}, keep)
}

type historyArgs struct {
	Limit        int    `json:"limit" is:"limit" default:"20" help:"The most runs to list; 0 for no limit."`
	DocumentPath string `json:"document_path" alias:"document" help:"Only runs that report a change of this file."`
	Full         bool   `json:"full" cli:"true" help:"Keep the first unchanged files in each summary."`
	Offset       int    `json:"offset" help:"Rows to skip."`
}

// A PastRun is one call of detect_changes. Summary is loosely typed, as imported runs have other keys.
type PastRun struct {
	ID        int                        `json:"id"`
	Timestamp float64                    `json:"timestamp"`
	SessionID string                     `json:"session_id"`
	Reason    *string                    `json:"reason"`
	Summary   map[string]json.RawMessage `json:"summary"`
}

func runHistory(c *call.Call, a *historyArgs) ([]PastRun, error) {
	path, err := c.Rel(a.DocumentPath)
	if err != nil {
		return nil, err
	}
	var runs []store.Run
	err = c.Recall(func(tx *store.Tx) error {
		runs = session.Runs(tx, path)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return call.Page(c, "runs", len(runs), a.Offset, a.Limit, func(i int) (PastRun, error) {
		r := runs[i]
		row := PastRun{ID: r.ID, Timestamp: r.At, SessionID: r.Session, Summary: session.RunSummary(r)}
		if r.Reason != "" {
			row.Reason = &r.Reason
		}
		if !a.Full {
			delete(row.Summary, "unchanged")
		}
		return row, nil
	})
}

type pruneHistoryArgs struct {
	MaxAgeSeconds *float64 `json:"max_age_seconds" help:"Delete the runs older than this."`
	MaxEntries    *int     `json:"max_entries" help:"Keep only this many of the newest runs."`
}

// PrunedHistory is the result of prune_history. There is no operation log, so its count is null.
type PrunedHistory struct {
	Pruned             int  `json:"pruned"`
	OperationLogPruned *int `json:"operation_log_pruned"`
}

func pruneHistory(c *call.Call, a *pruneHistoryArgs) (r PrunedHistory, err error) {
	if a.MaxAgeSeconds == nil && a.MaxEntries == nil {
		c.Notice("Nothing was pruned: give max_age_seconds or max_entries.")
		return r, nil
	}
	if a.MaxAgeSeconds != nil && *a.MaxAgeSeconds < 0 {
		return r, call.UsageError("max_age_seconds is negative.", "Give 0 to delete every run.")
	}
	err = c.Remember(func(tx *store.Tx) error {
		if a.MaxAgeSeconds != nil {
			r.Pruned = session.ExpireRuns(tx, *a.MaxAgeSeconds, store.Now())
		}
		if a.MaxEntries != nil {
			r.Pruned += session.TrimRuns(tx, *a.MaxEntries)
		}
		return nil
	})
	return r, err
}
