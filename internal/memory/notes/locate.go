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
}

// Locate follows a note to its target. It calls hasMemoryChunk only for a note on a memory chunk.
func Locate(finder *anchor.Finder, n store.Note, hasMemoryChunk func(path string) bool) Location {
	at := Location{Target: n.Target, Path: n.Anchor.Path}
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
		if f, ok := finder.File(n.Anchor); ok {
			at.Path = f.Path()
		}
		return at
	}
	at.Path, at.Line = place.File.Path(), place.Line
	switch {
	case n.TargetType == Document:
		at.Target = at.Path
	case n.TargetType == Symbol:
		at.Target = n.Anchor.Symbol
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
	return finder.Find(n.Anchor)
}

// isIn reports whether a note is in that file today.
func isIn(finder *anchor.Finder, n store.Note, f index.File) bool {
	file, ok := finder.File(n.Anchor)
	return ok && file.ID == f.ID
}
