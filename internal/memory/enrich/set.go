package enrich

import (
	"fmt"
	"maps"
	"slices"

	"stele-context/internal/index"
	"stele-context/internal/memory/anchor"
	"stele-context/internal/memory/store"
)

// A Field is one part of a record, which can be set without touching the others.
type Field[V any] func(e *store.Enrichment, value V)

// Summary is the [Field] that says what a chunk does.
func Summary(e *store.Enrichment, text string) { e.Summary = text }

// Notes is the [Field] that holds a chunk's one note.
func Notes(e *store.Enrichment, text string) { e.Notes = text }

// Vector is the [Field] that holds a chunk's vector.
func Vector(e *store.Enrichment, vector []float32) { e.Vector = vector }

// CheckText refuses a summary or note that is too long.
func CheckText(text string) error {
	if len(text) > store.MaxTextBytes {
		return fmt.Errorf("the text has %d bytes; the limit is %d", len(text), store.MaxTextBytes)
	}
	return nil
}

// Set replaces one field of what is said of each chunk. Current records become one, under
// the chunk's present id. A stale one only loses that field: to move its others would pass them off
// as current.
func Set[V any](tx *store.Tx, finder *anchor.Finder, values map[index.Chunk]V, set Field[V]) {
	paths := map[string]bool{}
	for chunk := range values {
		paths[chunk.File.Path()] = true
	}
	placed := place(tx, finder, amongOrMoved(finder.View(), paths))
	renewed := map[string]store.Enrichment{}
	for chunk, value := range values {
		var current []placedRecord
		for _, r := range placed[chunk.ID] {
			if r.Stale {
				var none V
				set(&r.Enrichment, none)
				put(tx, r.key, r.Enrichment)
			} else {
				current = append(current, r)
				store.Enrichments.Delete(tx, r.key)
			}
		}
		var e store.Enrichment
		if current != nil {
			e = combine(current).Enrichment
		}
		set(&e, value)
		e.Anchor, e.UpdatedAt = finder.ToChunk(chunk), store.Now()
		renewed[e.Anchor.ChunkID] = e
	}
	// Last, as one chunk's old key may be another's new one.
	for key, e := range renewed {
		put(tx, key, e)
	}
}

// SetByID is [Set] for the ids of chunks and memory chunks. It returns the ids that name neither, sorted.
func SetByID[V any](tx *store.Tx, finder *anchor.Finder, values map[string]V, set Field[V]) (unknown []string) {
	chunks := map[index.Chunk]V{}
	var others []string
	for _, id := range slices.Sorted(maps.Keys(values)) {
		if chunk, ok := finder.View().FindChunk(id); ok {
			chunks[chunk] = values[id]
		} else {
			others = append(others, id)
		}
	}
	Set(tx, finder, chunks, set)
	for _, id := range others {
		e, ok := store.Enrichments.Get(tx, id)
		if !ok || !isMemoryChunk(id, e) {
			unknown = append(unknown, id)
			continue
		}
		set(&e, values[id])
		e.UpdatedAt = store.Now()
		put(tx, id, e)
	}
	return unknown
}

// put stores a record, or deletes it if it says nothing.
func put(tx *store.Tx, key string, e store.Enrichment) {
	if e.Summary == "" && e.Notes == "" && e.Text == "" && len(e.Vector) == 0 {
		store.Enrichments.Delete(tx, key)
	} else {
		store.Enrichments.Put(tx, key, e)
	}
}
