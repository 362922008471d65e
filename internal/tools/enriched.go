package tools

import (
	"cmp"
	"slices"
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/memory/store"
)

// Enriched is what agents said of a chunk.
type Enriched struct {
	store.Enrichment
	// Stale says that the code has changed since the summary was written or, without one, the
	// vector or, without that, the notes.
	Stale bool
}

// covers reports whether the chunk needs no new summary.
func (e Enriched) covers() bool { return !e.Stale && (e.Summary != "" || len(e.Vector) > 0) }

// isMemoryChunk reports whether a record is a text of its own, about no file.
func isMemoryChunk(key string, e store.Enrichment) bool {
	return e.Anchor.Path == memoryChunkPath(key)
}

func memoryChunkPath(id string) string { return "memory:" + id }

// A placedRecord is a stored record whose code was found.
type placedRecord struct {
	key string
	Enriched
}

// placeEnrichments groups the records that were made under a wanted path by the chunk that they
// are about today. Each group has the current records first, then the newest.
func (c *call) placeEnrichments(tx *store.Tx, wanted func(path string) bool) map[index.ChunkID][]placedRecord {
	placed := map[index.ChunkID][]placedRecord{}
	for key, e := range store.Enrichments.All(tx) {
		if isMemoryChunk(key, e) || !wanted(e.Anchor.Path) {
			continue
		}
		if at, ok := c.anchors().Find(e.Anchor); ok && at.InChunk {
			placed[at.Chunk.ID] = append(placed[at.Chunk.ID], placedRecord{key, Enriched{e, at.Stale}})
		}
	}
	for _, records := range placed {
		slices.SortFunc(records, func(a, b placedRecord) int {
			switch {
			case a.Stale == b.Stale:
				return cmp.Or(cmp.Compare(b.UpdatedAt, a.UpdatedAt), cmp.Compare(a.key, b.key))
			case a.Stale:
				return 1
			}
			return -1
		})
	}
	return placed
}

// amongOrMoved wants the given paths, and those that are gone, as they may have been renamed.
func (c *call) amongOrMoved(paths map[string]bool) func(string) bool {
	return func(path string) bool {
		if paths[path] {
			return true
		}
		_, exists := c.view.Find(path)
		return !exists
	}
}

// combineRecords makes one view of a chunk's records. There are several when an edit joined two
// chunks, or when only some of what was said has been renewed since an edit.
func combineRecords(records []placedRecord) Enriched {
	e := records[0].Enriched
	notes := []string{}
	for _, r := range records {
		if len(e.Vector) == 0 && len(r.Vector) > 0 {
			e.Vector = r.Vector
			if e.Summary == "" {
				e.Stale = r.Stale
			}
		}
		if e.Summary == "" && r.Summary != "" {
			e.Summary, e.Stale = r.Summary, r.Stale
		}
		if r.Notes != "" && !slices.Contains(notes, r.Notes) {
			notes = append(notes, r.Notes)
		}
	}
	e.Notes = strings.Join(notes, "\n")
	return e
}

// enrichmentsOn returns what agents said of a file's chunks.
func (c *call) enrichmentsOn(f index.File) (map[index.ChunkID]Enriched, error) {
	found := map[index.ChunkID]Enriched{}
	err := c.recall(func(tx *store.Tx) error {
		for id, records := range c.placeEnrichments(tx, c.amongOrMoved(map[string]bool{f.Path(): true})) {
			if c.view.Chunk(id).File.ID == f.ID {
				found[id] = combineRecords(records)
			}
		}
		return nil
	})
	return found, err
}

// allEnriched returns what agents said of every chunk.
func (c *call) allEnriched(tx *store.Tx) map[index.ChunkID]Enriched {
	found := map[index.ChunkID]Enriched{}
	for id, records := range c.placeEnrichments(tx, func(string) bool { return true }) {
		found[id] = combineRecords(records)
	}
	return found
}

// An enrichmentField sets one field of a record: to a chunk's new value, or else to none.
type enrichmentField[V any] func(e *store.Enrichment, value V)

func setSummary(e *store.Enrichment, text string)     { e.Summary = text }
func setAgentNotes(e *store.Enrichment, text string)  { e.Notes = text }
func setVector(e *store.Enrichment, vector []float32) { e.Vector = vector }

// enrichChunks replaces one field of what is said of each chunk. Current records become one, under
// the chunk's present id. A stale one only loses that field: to move its others would pass them off
// as current.
func enrichChunks[V any](c *call, tx *store.Tx, values map[index.Chunk]V, set enrichmentField[V]) {
	paths := map[string]bool{}
	for chunk := range values {
		paths[chunk.File.Path()] = true
	}
	placed := c.placeEnrichments(tx, c.amongOrMoved(paths))
	renewed := map[string]store.Enrichment{}
	for chunk, value := range values {
		var current []placedRecord
		for _, r := range placed[chunk.ID] {
			if r.Stale {
				var none V
				set(&r.Enrichment, none)
				putEnrichment(tx, r.key, r.Enrichment)
			} else {
				current = append(current, r)
				store.Enrichments.Delete(tx, r.key)
			}
		}
		var e store.Enrichment
		if current != nil {
			e = combineRecords(current).Enrichment
		}
		set(&e, value)
		e.Anchor, e.UpdatedAt = c.anchors().ToChunk(chunk), store.Now()
		renewed[e.Anchor.ChunkID] = e
	}
	// Last, as one chunk's old key may be another's new one.
	for key, e := range renewed {
		putEnrichment(tx, key, e)
	}
}

// putEnrichment stores a record, or deletes it if it says nothing.
func putEnrichment(tx *store.Tx, key string, e store.Enrichment) {
	if e.Summary == "" && e.Notes == "" && e.Text == "" && len(e.Vector) == 0 {
		store.Enrichments.Delete(tx, key)
	} else {
		store.Enrichments.Put(tx, key, e)
	}
}

// summarise gives each chunk its summary, all or nothing.
func (c *call) summarise(summaries map[index.Chunk]string) error {
	if len(summaries) == 0 {
		return nil
	}
	for _, text := range summaries {
		if err := checkEnrichmentText(text); err != nil {
			return usageError("Nothing was stored: "+err.Error()+".", "Shorten the summary.")
		}
	}
	return c.remember(func(tx *store.Tx) error {
		enrichChunks(c, tx, summaries, setSummary)
		return nil
	})
}
