package notes

import (
	"fmt"
	"slices"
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

// A row of [store.Followed] is the file's version, and then each other condition on which its notes
// stay where they are: the version and path of a file that one has left, or the project's size.
const conditionMark = "\x00"

// Follow looks for the code of the notes whose files, present or former, have changed since the last time.
func Follow(tx *store.Tx, finder *anchor.Finder) Moves {
	m := Moves{followed: map[string]string{}}
	view := finder.View()
	// An orphan's code may come back in any file, so it is sought whenever files or definitions come or go.
	withOrphans := fmt.Sprintf("orphans among %d files and %d symbols", view.Files, view.Symbols)
	versionOf := func(path string) string {
		if f, ok := view.Find(path); ok {
			return f.Version()
		}
		return "gone"
	}
	isBroken := func(condition string) bool {
		version, path, _ := strings.Cut(condition, " ")
		return condition != withOrphans && version != versionOf(path)
	}
	seen := map[string]bool{}
	hasChanged := func(path string) bool {
		if !seen[path] && path != "" && !enrich.IsMemoryPath(path) {
			seen[path] = true
			last, _ := store.Followed.Get(tx, path)
			if parts := strings.Split(last, conditionMark); parts[0] != versionOf(path) || slices.ContainsFunc(parts[1:], isBroken) {
				m.followed[path] = versionOf(path)
			}
		}
		return m.followed[path] != ""
	}
	require := func(path, condition string) {
		if !strings.Contains(m.followed[path]+conditionMark, conditionMark+condition+conditionMark) {
			m.followed[path] += conditionMark + condition
		}
	}
	// Notes that were only counted are read if they have to be written.
	for _, all := range []bool{false, true} {
		m.renewed, m.arrivals = nil, map[string][]store.Note{}
		isWhole := true
		for _, s := range store.NotesAt(tx, hasChanged, all) {
			latest, found := follow(finder, s.Note)
			path := s.Where().Path
			if !found {
				require(path, withOrphans)
			}
			for _, a := range placesOf(s.Note) {
				if a.Path != path {
					require(path, versionOf(a.Path)+" "+a.Path)
				}
			}
			if latest != nil {
				s.Note = moved(finder, s.Note, latest)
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
	a := anchorOf(finder, n)
	returns := !isOnePlace(a, n.Where())
	if f, ok := finder.View().Find(a.Path); ok && !returns && f.Version() == a.FileHash && a.File != nil {
		return nil, true
	}
	if place, ok := finder.Find(a); ok {
		if returns || finder.IsOutdated(a, place) {
			latest = new(finder.Renew(a, place))
		}
		return latest, true
	}
	// An orphan goes with its file.
	if f, ok := finder.File(a); ok && f.Path() != a.Path {
		latest = new(finder.MoveOrphan(a, f))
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
	}
	for path := range m.arrivals {
		store.Followed.Delete(tx, path) // Its row lacks the conditions of the notes that came.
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
