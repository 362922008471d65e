package notes

import (
	"slices"

	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
	"stele-context/internal/memory/anchor"
	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/store"
)

// A Catalog places notes and enrichments in today's files. It reads notes only when they are asked
// for, and then only those, so it must not be used inside a transaction.
type Catalog struct {
	finder *anchor.Finder
	// recall runs a function in a transaction, or reports why it cannot.
	recall  func(func(*store.Tx))
	unsaved Moves
	// noted has the paths that have notes.
	noted         map[string]bool
	notesIn       map[index.FileID][]Placed
	enrichments   []enrich.Record
	enrichmentsIn map[index.FileID][]enrich.Record
}

// NewCatalog reads every enrichment. unsaved are moves that the memory does not have yet.
func NewCatalog(finder *anchor.Finder, recall func(func(*store.Tx)), unsaved Moves) Catalog {
	c := Catalog{
		finder: finder, recall: recall, unsaved: unsaved, noted: map[string]bool{},
		notesIn: map[index.FileID][]Placed{}, enrichmentsIn: map[index.FileID][]enrich.Record{},
	}
	recall(func(tx *store.Tx) {
		c.enrichments = enrich.Records(tx)
		store.NotesAt(tx, func(path string) bool { c.noted[path] = true; return false }, false)
	})
	for _, e := range c.enrichments {
		if f, ok := finder.File(e.Anchor); ok {
			c.enrichmentsIn[f.ID] = append(c.enrichmentsIn[f.ID], e)
		}
	}
	return c
}

// A Placed is a note with its place. An orphan has none.
type Placed struct {
	store.Sample
	anchor.Place
	Orphaned bool
}

// Count returns how many notes those stand for.
func Count(notes []Placed) (total int) {
	for _, n := range notes {
		total += 1 + n.Older
	}
	return total
}

// InFile returns the notes on a file and on anything that is or was in it, newest first.
func (c Catalog) InFile(f index.File) []Placed {
	found, known := c.notesIn[f.ID]
	if known || !c.noted[f.Path()] && c.unsaved.arrivals[f.Path()] == nil {
		return found
	}
	var samples []store.Sample
	c.recall(func(tx *store.Tx) { samples = c.unsaved.at(tx, f.Path(), false) })
	for _, s := range samples {
		if place, ok := find(c.finder, s.Note); !ok || place.File.ID == f.ID {
			found = append(found, Placed{s, place, !ok})
		}
	}
	c.notesIn[f.ID] = found
	return found
}

// IsEnriched reports whether an agent gave a chunk a summary or a vector.
func (c Catalog) IsEnriched(chunk index.Chunk) bool {
	return slices.ContainsFunc(c.enrichmentsIn[chunk.File.ID], func(e enrich.Record) bool {
		place, ok := c.finder.Find(e.Anchor)
		return ok && place.InChunk && place.Chunk.ID == chunk.ID && (e.Summary != "" || e.Vector != nil)
	})
}

// OnDefinition returns the notes on a definition, on the symbols inside it, on its chunks and on its file.
func (c Catalog) OnDefinition(d resolve.Definition) (found []Placed) {
	for _, n := range c.InFile(d.File) {
		concerns := overlaps(n.Place, d)
		if n.TargetType == Symbol {
			// Sharing a chunk is not enough, as small neighbours do.
			concerns = n.Symbol == anchor.Name(d.Symbol) || d.Start <= n.Line && n.Line <= d.End
		}
		if !n.Orphaned && concerns {
			found = append(found, n)
		}
	}
	return found
}

// A Summary is what agents wrote of one chunk.
type Summary struct {
	Chunk index.Chunk
	enrich.Entry
}

// Summaries returns the summaries and agents' notes of a definition's chunks.
func (c Catalog) Summaries(d resolve.Definition) (found []Summary) {
	for _, e := range c.enrichmentsIn[d.File.ID] {
		place, ok := c.finder.Find(e.Anchor)
		if ok && place.InChunk && overlaps(place, d) && (e.Summary != "" || e.Notes != "") {
			found = append(found, Summary{place.Chunk, enrich.Entry{Enrichment: e.Enrichment, Stale: place.Stale}})
		}
	}
	return found
}

// overlaps reports whether a place in a definition's file shares a line with it.
func overlaps(p anchor.Place, d resolve.Definition) bool {
	return !p.InChunk || p.Chunk.StartLine <= d.End && d.Start <= p.Chunk.EndLine
}
