package coord

import "stele-context/internal/memory/store"

// Exclude keeps a file out of the index, ends its lock and announces that. If another agent holds the
// lock, it logs a conflict instead and returns that agent. This is no error, which would undo the log.
func Exclude(tx *store.Tx, by Actor, path string, now float64) (holder string) {
	if l, held := LockOn(tx, path, now); held && l.Agent != by.Agent {
		LogConflicts(tx, now, lockConflict(path, l.Agent, by.Agent))
		return l.Agent
	}
	store.Locks.Delete(tx, path)
	store.Overrides.Put(tx, path, store.Override{Agent: by.Agent, At: now})
	Announce(tx, by, "removed", []string{path}, now)
	return ""
}

// Include undoes an Exclude or, failing that, overrides the ignore rules. An excluded file that is also
// ignored takes two calls, so that no other is exempt from rules written later.
func Include(tx *store.Tx, agent string, paths []string, now float64) (changed bool) {
	for _, path := range paths {
		o, overridden := store.Overrides.Get(tx, path)
		if !overridden {
			store.Overrides.Put(tx, path, store.Override{Include: true, Agent: agent, At: now})
		} else if !o.Include {
			store.Overrides.Delete(tx, path)
		}
		changed = changed || !o.Include
	}
	return changed
}

// IncludedBy returns the agent that overrode the ignore rules for a file, if one did.
func IncludedBy(tx *store.Tx, path string) (agent string, included bool) {
	if o, _ := store.Overrides.Get(tx, path); o.Include {
		return o.Agent, true
	}
	return "", false
}
