package sessions

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"stele-context/internal/memory/changes"
	"stele-context/internal/memory/session"
	"stele-context/internal/memory/store"
	"stele-context/internal/text/plural"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
)

var DetectChangesTool = call.Declare(call.Tool{
	Name: "detect_changes", Group: "index", Mode: call.Lite, Additive: true,
	BatchName:   "detect_changes_and_update",
	Description: "Files modified, added or removed since this session last asked. Searches are fresh without it.",
	Example:     "detect-changes --session review",
	Text:        render.As(printChanges),
}, detectChanges)

type detectArgs struct {
	SessionID     string   `json:"session_id" alias:"session" default:"default" help:"Whose last call to compare with."`
	DocumentPaths []string `json:"document_paths" is:"positional" help:"Only these files or folders."`
	Reason        string   `json:"reason" help:"Why, for the history."`
	AgentID       string   `json:"agent_id" help:"Who asks, for locks and notifications."`
	ScanNew       bool     `json:"scan_new" default:"true" help:"Report new files too."`
	Limit         int      `json:"limit" is:"limit" default:"200" help:"The most rows in each list; 0 for no limit."`
	Full          bool     `json:"full" cli:"true" help:"List the unchanged files too."`
}

// Changes is the result of detect_changes.
type Changes struct {
	Unchanged []string       `json:"unchanged,omitzero"`
	Modified  []ModifiedFile `json:"modified"`
	New       []AddedFile    `json:"new"`
	Removed   []string       `json:"removed"`
	Conflicts []LockedChange `json:"conflicts"`
	// KVRestored counts the session's saved chunks that are as they were, and KVReprocessed the rest.
	KVRestored    int          `json:"kv_restored"`
	KVReprocessed int          `json:"kv_reprocessed"`
	Totals        ChangeTotals `json:"totals"`
}

// A ModifiedFile has other bytes than the session last saw.
type ModifiedFile struct {
	Path    string `json:"path"`
	OldHash string `json:"old_hash"`
	NewHash string `json:"new_hash"`
}

// An AddedFile is one that the session has not seen.
type AddedFile struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// A LockedChange is a changed file that another agent holds.
type LockedChange struct {
	Path  string `json:"path"`
	Error string `json:"error"`
}

// ChangeTotals count the rows of each list, shown or not.
type ChangeTotals struct {
	Unchanged int  `json:"unchanged"`
	Modified  int  `json:"modified"`
	New       int  `json:"new"`
	Removed   int  `json:"removed"`
	Conflicts int  `json:"conflicts"`
	Truncated bool `json:"truncated"`
	Limit     int  `json:"limit"`
}

// paths returns the modified files and the new ones.
func (r *Changes) paths() (modified, added []string) {
	for _, f := range r.Modified {
		modified = append(modified, f.Path)
	}
	for _, f := range r.New {
		added = append(added, f.Path)
	}
	return modified, added
}

func detectChanges(c *call.Call, a *detectArgs) (*Changes, error) {
	id, agent := cmp.Or(a.SessionID, call.DefaultSession), c.Agent(a.AgentID)
	if err := call.CheckSessionID(id); err != nil {
		return nil, err
	}
	seen, isOwn := sessionBaseline(c, id)
	scope, err := changeScope(c, a.DocumentPaths, seen)
	if err != nil {
		return nil, err
	}
	r := changesOf(seen.Compare(c.View.View, scope), a.ScanNew)
	if err := fitChanges(c, r, a, agent); err != nil {
		return nil, err
	}
	texts, stale, err := examineChanges(c, r, seen)
	if err != nil {
		return nil, err
	}
	err = c.Remember(func(tx *store.Tx) error {
		session.Touch(tx, id, agent, store.Now())
		r.KVRestored, r.KVReprocessed = session.CheckEntries(tx, c.View.View, id)
		session.LogVersions(tx, texts)
		changes.MarkStale(tx, stale)
		logRun(c, tx, id, a.Reason, *r)
		return nil
	})
	if err != nil {
		return nil, err
	}
	c.KeepVersions(texts)
	if !a.Full {
		r.Unchanged = nil
	}
	modified, added := r.paths()
	if isOwn && len(modified)+len(added)+len(r.Removed) == 0 {
		return r, nil
	}
	if err := cmp.Or(c.Announce(agent, "modified", modified), c.Announce(agent, "indexed", added), c.Announce(agent, "removed", r.Removed)); err != nil {
		c.Notice("Other agents were not notified: %v.", err)
	}
	// The baseline moves last, and only past what the reply lists, so that no change goes unreported.
	seen.Advance(c.View.View, slices.Concat(modified, added, r.Removed))
	return r, call.BaselinesOf(c).Save(id, seen)
}

// sessionBaseline returns what to compare with, and says so if that is not the session's own.
func sessionBaseline(c *call.Call, session string) (b changes.Baseline, isOwn bool) {
	if b, ok := call.BaselinesOf(c).Load(session); ok {
		return b, true
	}
	if b, ok := call.BaselinesOf(c).Load(changes.LastIndex); ok {
		c.Notice("No earlier call of this session is on record, so this compares with the last call of index.")
		return b, false
	}
	c.Notice("No earlier call of this session or of index is on record, so there is nothing to compare with. Changes count from now.")
	return changes.BaselineOf(c.View.View), false
}

// changeScope confines the paths asked about, and points out those that name nothing.
func changeScope(c *call.Call, args []string, seen changes.Baseline) (scope []string, err error) {
	for _, arg := range args {
		rel, err := c.Rel(arg)
		if err != nil {
			return nil, err
		}
		scope = append(scope, rel)
		_, known := seen[rel]
		if _, err := c.Prefix(arg); err != nil && !known {
			c.Notice("%v", err)
		}
	}
	return scope, nil
}

func changesOf(d changes.Diff, scanNew bool) *Changes {
	r := &Changes{Unchanged: d.Unchanged, Removed: d.Removed}
	for _, f := range d.Modified {
		r.Modified = append(r.Modified, ModifiedFile(f))
	}
	if scanNew {
		for _, path := range d.Added {
			r.New = append(r.New, AddedFile{path, "New file (scan)"})
		}
	}
	return r
}

// fitChanges counts the lists, cuts them to the limit and the reply, and adds the conflicts.
func fitChanges(c *call.Call, r *Changes, a *detectArgs, agent string) error {
	modified, added := r.paths()
	holders, err := c.LockedAgainst(agent, slices.Concat(modified, added, r.Removed))
	if err != nil {
		return err
	}
	for _, path := range slices.Sorted(maps.Keys(holders)) {
		r.Conflicts = append(r.Conflicts, LockedChange{path, fmt.Sprintf("Locked by agent %q.", holders[path])})
	}
	t := ChangeTotals{Unchanged: len(r.Unchanged), Modified: len(r.Modified), New: len(r.New), Removed: len(r.Removed), Conflicts: len(r.Conflicts), Limit: a.Limit}
	c.Reserve(c.Notes)
	r.Conflicts, r.Modified = leading(c, r.Conflicts, a.Limit), leading(c, r.Modified, a.Limit)
	r.Removed, r.New = leading(c, r.Removed, a.Limit), leading(c, r.New, a.Limit)
	r.Unchanged = leading(c, r.Unchanged, a.Limit)
	pending := t.Modified + t.New + t.Removed - len(r.Modified) - len(r.New) - len(r.Removed)
	if pending > 0 {
		c.Notice("Not listed: %s, which the next call reports. index marks them all as seen.", plural.Count(pending, "change", "changes"))
	}
	t.Truncated = pending > 0 || len(r.Conflicts) < t.Conflicts || a.Full && len(r.Unchanged) < t.Unchanged
	r.Totals = t
	return nil
}

// leading returns the first rows that fit the reply, up to a limit unless that is 0. It leaves no
// offset, as the next call has other rows. It always takes one, so that calls advance.
func leading[R any](c *call.Call, all []R, limit int) []R {
	rows := []R{}
	for _, row := range all {
		if limit > 0 && len(rows) == limit || len(rows) > 0 && len(call.Encode(row)) >= c.Room() {
			break
		}
		c.Reserve(row)
		rows = append(rows, row)
	}
	return rows
}
