package notes

import (
	"fmt"
	"strings"

	"stele-context/internal/memory/anchor"
	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/store"
	"stele-context/internal/sys/order"
)

// Moves is what has become of the notes on files that changed. Once it is saved, a note stands at
// its code's present path with a fingerprint of the present text, so that small changes never add up
// to a break.
type Moves struct {
	// renewed are the notes with a new [store.Note.Latest].
	renewed []store.Note
	// arrivals are those of them that have come from another path, by their new one.
	arrivals map[string][]store.Note
	// followed has new rows for [store.Followed].
	followed map[string]string
}

// Follow looks for the code of the notes whose files have changed since the last time.
func Follow(tx *store.Tx, finder *anchor.Finder) Moves {
	m := Moves{followed: map[string]string{}}
	view := finder.View()
	// An orphan's code may come back in any file, so it is sought whenever files or definitions come or go.
	withOrphans := fmt.Sprintf(" with orphans among %d files and %d symbols", view.Files, view.Symbols)
	seen := map[string]bool{}
	hasChanged := func(path string) bool {
		if !seen[path] && path != "" && !enrich.IsMemoryPath(path) {
			seen[path] = true
			version := "gone"
			if f, ok := view.Find(path); ok {
				version = f.Version()
			}
			if last, _ := store.Followed.Get(tx, path); strings.TrimSuffix(last, withOrphans) != version {
				m.followed[path] = version
			}
		}
		return m.followed[path] != ""
	}
	// Notes that were only counted are read if they have to be written.
	for _, all := range []bool{false, true} {
		m.renewed, m.arrivals = nil, map[string][]store.Note{}
		isWhole := true
		for _, s := range store.NotesAt(tx, hasChanged, all) {
			latest, found := follow(finder, s.Note)
			path := s.Where().Path
			if !found && !strings.HasSuffix(m.followed[path], withOrphans) {
				m.followed[path] += withOrphans
			}
			if latest != nil {
				s.Latest = latest
				m.renewed, isWhole = append(m.renewed, s.Note), isWhole && s.Older == 0
				if latest.Path != path {
					m.arrivals[latest.Path] = append(m.arrivals[latest.Path], s.Note)
				}
			}
		}
		if isWhole {
			break
		}
	}
	if !finder.IsSure() {
		m.followed = nil
	}
	return m
}

// follow returns a new anchor for a note if it needs one, and whether its code was found.
func follow(finder *anchor.Finder, n store.Note) (latest *store.Anchor, found bool) {
	a := n.Where()
	if f, ok := finder.View().Find(a.Path); ok && f.Version() == a.FileHash && a.File != nil {
		return nil, true
	}
	if place, ok := finder.Find(a); ok {
		if finder.IsOutdated(a, place) {
			latest = new(finder.Renew(a, place))
		}
		return latest, true
	}
	// An orphan goes with its file.
	if f, ok := finder.File(a); ok && f.Path() != a.Path {
		a.Path, a.File = f.Path(), finder.ToFile(f).File
		latest = &a
	}
	return latest, false
}

// IsWorthSaving reports whether anything was learnt, from files that held still meanwhile.
func (m Moves) IsWorthSaving() bool { return len(m.followed) > 0 }

// Save stores the moves, in the transaction that they were found in.
func (m Moves) Save(tx *store.Tx) {
	if !m.IsWorthSaving() {
		return
	}
	for path, state := range m.followed {
		store.Followed.Put(tx, path, state)
	}
	for _, n := range m.renewed {
		store.Notes.Put(tx, store.Key(n.ID), n)
		if m.followed[n.Latest.Path] == "" {
			store.Followed.Delete(tx, n.Latest.Path) // It may be that of another worktree's version.
		}
	}
}

// at returns the notes at a path, newest first, with those that the moves would bring there.
func (m Moves) at(tx *store.Tx, path string, all bool) []store.Sample {
	found := store.NotesAt(tx, func(p string) bool { return p == path }, all)
	for _, n := range m.arrivals[path] {
		found = append(found, store.Sample{Note: n})
	}
	order.Sort(found, func(a, b store.Sample) int { return b.ID - a.ID })
	return found
}
