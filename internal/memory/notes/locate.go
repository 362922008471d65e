package notes

import (
	"stele-context/internal/index"
	"stele-context/internal/memory/anchor"
	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/store"
)

// A Location is where a note stands in today's code.
type Location struct {
	// Target is today's path, chunk id or qualified name; an orphan keeps the one it was given.
	Target   string
	Path     string
	Line     int
	Orphaned bool
	// Stale says that the code has changed since the note was written.
	Stale bool
}

// Locate follows a note to its target. It calls hasMemoryChunk only for a note on a memory chunk.
func Locate(finder *anchor.Finder, n store.Note, hasMemoryChunk func(path string) bool) Location {
	at := Location{Target: n.Target, Path: n.Where().Path}
	if n.TargetType == Project {
		return at
	}
	if enrich.IsMemoryPath(at.Path) {
		at.Orphaned = !hasMemoryChunk(at.Path)
		return at
	}
	place, ok := find(finder, n)
	if !ok {
		at.Orphaned = true
		if f, ok := finder.File(n.Where()); ok {
			at.Path = f.Path()
		}
		return at
	}
	at.Path, at.Line, at.Stale = place.File.Path(), place.Line, place.Stale
	switch {
	case n.TargetType == Document:
		at.Target = at.Path
	case n.TargetType == Symbol:
		at.Target = place.Symbol
	case place.InChunk:
		at.Target = place.Chunk.Key()
	}
	return at
}

// find returns where a note points today, or false for a note on the project and for an orphan.
func find(finder *anchor.Finder, n store.Note) (anchor.Place, bool) {
	if n.Anchor.Path == "" {
		return anchor.Place{}, false
	}
	place, ok := finder.Find(anchorOf(finder, n))
	if ok && (n.Latest != nil || n.Former != nil) {
		place.Stale = finder.HasChanged(n.Anchor, place)
	}
	return place, ok
}

// isIn reports whether a note is in that file today, or is an orphan of it.
func isIn(finder *anchor.Finder, n store.Note, f index.File) bool {
	if place, ok := find(finder, n); ok {
		return place.File.ID == f.ID
	}
	file, ok := finder.File(n.Where())
	return ok && file.ID == f.ID
}
