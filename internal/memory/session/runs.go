package session

import (
	"bytes"
	"encoding/json"

	"stele-context/internal/memory/store"
	"stele-context/internal/text/textfile"
)

// DefaultMaxRuns is how many runs of change detection are kept unless the project says otherwise.
const DefaultMaxRuns = 1000

func runTime(r store.Run) float64 { return r.At }

// LogRun numbers a run and adds it to the history, which holds keep runs, or all if keep is 0.
func LogRun(tx *store.Tx, r store.Run, keep int) {
	r.ID, r.Reason = store.Runs.NextID(tx), textfile.Clip(r.Reason, maxLoggedTextBytes)
	store.Runs.Put(tx, store.Key(r.ID), r)
	if keep > 0 && store.Runs.Len(tx) >= keep {
		TrimRuns(tx, keep)
	}
}

// TrimRuns deletes all but the newest runs, and returns how many went. It goes by time, as an imported
// run may have a later id than a newer one.
func TrimRuns(tx *store.Tx, keep int) int { return store.Runs.TrimOldest(tx, runTime, keep) }

// ExpireRuns deletes the runs that are at least maxAge seconds old, and returns how many went.
func ExpireRuns(tx *store.Tx, maxAge, now float64) (n int) {
	for key, r := range store.Runs.All(tx) {
		if now-r.At >= maxAge {
			store.Runs.Delete(tx, key)
			n++
		}
	}
	return n
}

// Runs returns every session's runs that report a change of a file, or all if path is empty, newest first.
func Runs(tx *store.Tx, path string) []store.Run {
	return store.Runs.Newest(tx, runTime, func(r store.Run) bool { return path == "" || reportsChange(r, path) })
}

// RunSummary returns the members of a run's summary. They are loosely typed, as imported runs have other keys.
func RunSummary(r store.Run) (summary map[string]json.RawMessage) {
	_ = json.Unmarshal(r.Summary, &summary) // An imported summary that is no object has no members.
	return summary
}

func reportsChange(r store.Run, path string) bool {
	quoted, _ := json.Marshal(path) // As the store escapes it.
	summary := RunSummary(r)
	return bytes.Contains(summary["modified"], quoted) || bytes.Contains(summary["new"], quoted) || bytes.Contains(summary["removed"], quoted)
}
