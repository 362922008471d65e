package notes

import (
	"slices"

	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
	"stele-context/internal/memory/anchor"
	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/store"
)

// A Catalog is the notes and enrichments, newest first, sorted into today's files. It outlives the
// transaction that it was read in. The zero Catalog is empty.
type Catalog struct {
	finder        *anchor.Finder
	notes         []store.Note
	enrichments   []enrich.Record
	notesIn       map[index.FileID][]store.Note
	enrichmentsIn map[index.FileID][]enrich.Record
}

// LoadCatalog reads every enrichment, and the notes that pass a sieve.
func LoadCatalog(tx *store.Tx, finder *anchor.Finder, sieve store.Sieve) Catalog {
	c := Catalog{
		finder: finder, enrichments: enrich.Records(tx),
		notesIn: map[index.FileID][]store.Note{}, enrichmentsIn: map[index.FileID][]enrich.Record{},
	}
	for _, n := range store.Notes.Sifted(tx, sieve) {
		c.notes = append(c.notes, n)
	}
	slices.SortFunc(c.notes, newestFirst)
	for _, n := range c.notes {
		if f, ok := finder.File(n.Anchor); ok {
			c.notesIn[f.ID] = append(c.notesIn[f.ID], n)
		}
	}
	for _, e := range c.enrichments {
		if f, ok := finder.File(e.Anchor); ok {
			c.enrichmentsIn[f.ID] = append(c.enrichmentsIn[f.ID], e)
		}
	}
	return c
}

// InFile returns the notes on a file and on anything in it.
func (c Catalog) InFile(f index.File) []store.Note { return c.notesIn[f.ID] }

// IsEnriched reports whether an agent gave a chunk a summary or a vector.
func (c Catalog) IsEnriched(chunk index.Chunk) bool {
	return slices.ContainsFunc(c.enrichmentsIn[chunk.File.ID], func(e enrich.Record) bool {
		place, ok := c.finder.Find(e.Anchor)
		return ok && place.InChunk && place.Chunk.ID == chunk.ID && (e.Summary != "" || e.Vector != nil)
	})
}

// OnDefinition returns the notes on a definition, on the symbols inside it, on its chunks and on its file.
func (c Catalog) OnDefinition(d resolve.Definition) (found []store.Note) {
	for _, n := range c.notesIn[d.File.ID] {
		place, ok := find(c.finder, n)
		concerns := overlaps(place, d)
		if n.TargetType == Symbol {
			// Sharing a chunk is not enough, as small neighbours do.
			concerns = n.Anchor.Symbol == anchor.Name(d.Symbol) || d.Start <= place.Line && place.Line <= d.End
		}
		if ok && concerns {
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
