package coord

import (
	"stele-context/internal/memory/store"
	"stele-context/internal/sys/order"
)

const maxConflicts = 1000

func stolenLock(path, holder, agent string) store.Conflict {
	return store.Conflict{Path: path, Holder: holder, Agent: agent, Type: "lock_stolen", Resolution: "force_overwritten"}
}

func lockConflict(path, holder, agent string) store.Conflict {
	return store.Conflict{Path: path, Holder: holder, Agent: agent, Type: "ownership_violation", Resolution: "rejected"}
}

// A VersionCheck is the version that an agent expects of a file, and the one that it has, if any.
type VersionCheck struct {
	Expected int64
	Actual   *int64
}

// CheckWrites returns, by path, what forbids an agent to change files: another agent's lock on one of
// paths, or else a failed check of its version. It logs nothing.
func CheckWrites(tx *store.Tx, agent string, paths []string, versions map[string]VersionCheck, now float64) map[string]store.Conflict {
	refused := map[string]store.Conflict{}
	for path, v := range versions {
		if v.Actual == nil || *v.Actual != v.Expected {
			refused[path] = store.Conflict{
				Path: path, Agent: agent, Type: "version_conflict", Expected: &v.Expected, Actual: v.Actual, Resolution: "rejected",
			}
		}
	}
	for path, holder := range LockedAgainst(tx, agent, paths, now) {
		refused[path] = lockConflict(path, holder, agent)
	}
	return refused
}

// LogConflicts numbers and stores conflicts. Only the latest thousand are kept.
func LogConflicts(tx *store.Tx, now float64, conflicts ...store.Conflict) {
	for _, k := range conflicts {
		k.ID, k.At = store.Conflicts.NextID(tx), now
		store.Conflicts.Put(tx, store.Key(k.ID), k)
	}
	store.Conflicts.Trim(tx, maxConflicts)
}

// Conflicts returns those about a path that have an agent on either side, newest first. An empty
// path or agent stands for any.
func Conflicts(tx *store.Tx, path, agent string) (found []store.Conflict) {
	for _, k := range store.Conflicts.All(tx) {
		if (path == "" || k.Path == path) && (agent == "" || k.Agent == agent || k.Holder == agent) {
			found = append(found, k)
		}
	}
	order.Sort(found, func(a, b store.Conflict) int { return b.ID - a.ID })
	return found
}
