package coord

import "stele-context/internal/memory/store"

// Stats counts locks and conflicts.
type Stats struct {
	HeldLocks    int
	ExpiredLocks int
	// Holders is how many agents have a lock in force.
	Holders   int
	Conflicts int
	// LastConflictAt is nil if there is no conflict.
	LastConflictAt *float64
}

// Count returns the stats at a time.
func Count(tx *store.Tx, now float64) (s Stats) {
	holders := map[string]bool{}
	for _, l := range store.Locks.All(tx) {
		if l.Held(now) {
			s.HeldLocks++
			holders[l.Agent] = true
		} else {
			s.ExpiredLocks++
		}
	}
	s.Holders = len(holders)
	for _, k := range store.Conflicts.All(tx) {
		s.Conflicts++
		if s.LastConflictAt == nil || k.At > *s.LastConflictAt {
			s.LastConflictAt = &k.At
		}
	}
	return s
}
