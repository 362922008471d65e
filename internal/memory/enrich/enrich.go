// Package enrich keeps what agents say of chunks: a summary, a note and a vector for each. A record
// follows its chunk through edits and renames, and is marked stale, never deleted, when the code
// changes. A memory chunk is a record with a text of its own, in no file.
package enrich

import (
	"cmp"
	"slices"
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/memory/anchor"
	"stele-context/internal/memory/store"
	"stele-context/internal/sys/order"
)

// An Entry is what agents said of a chunk.
type Entry struct {
	store.Enrichment
	// Stale says that the code has changed since the summary was written or, without one, the
	// vector or, without that, the notes.
	Stale bool
}

// A Record is an enrichment as it is stored, with its key.
type Record struct {
	Key string
	store.Enrichment
}

// Records returns every stored record, newest first.
func Records(tx *store.Tx) (records []Record) {
	for key, e := range store.Enrichments.All(tx) {
		records = append(records, Record{key, e})
	}
	order.Sort(records, func(a, b Record) int {
		return cmp.Or(cmp.Compare(b.UpdatedAt, a.UpdatedAt), cmp.Compare(a.Key, b.Key))
	})
	return records
}

// All returns what agents said of every chunk.
func All(tx *store.Tx, finder *anchor.Finder) map[index.ChunkID]Entry {
	found := map[index.ChunkID]Entry{}
	for id, records := range place(tx, finder, func(string) bool { return true }) {
		found[id] = combine(records)
	}
	return found
}

// OnFile returns what agents said of a file's chunks.
func OnFile(tx *store.Tx, finder *anchor.Finder, f index.File) map[index.ChunkID]Entry {
	view, found := finder.View(), map[index.ChunkID]Entry{}
	for id, records := range place(tx, finder, amongOrMoved(view, map[string]bool{f.Path(): true})) {
		if view.Chunk(id).File.ID == f.ID {
			found[id] = combine(records)
		}
	}
	return found
}

// A placedRecord is a stored record whose code was found.
type placedRecord struct {
	key string
	Entry
}

// place groups the records that were made under a wanted path by the chunk that they
// are about today. Each group has the current records first, then the newest.
func place(tx *store.Tx, finder *anchor.Finder, wanted func(path string) bool) map[index.ChunkID][]placedRecord {
	placed := map[index.ChunkID][]placedRecord{}
	for key, e := range store.Enrichments.All(tx) {
		if isMemoryChunk(key, e) || !wanted(e.Anchor.Path) {
			continue
		}
		if at, ok := finder.Find(e.Anchor); ok && at.InChunk {
			placed[at.Chunk.ID] = append(placed[at.Chunk.ID], placedRecord{key, Entry{e, at.Stale}})
		}
	}
	for _, records := range placed {
		order.Sort(records, func(a, b placedRecord) int {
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
func amongOrMoved(view *index.View, paths map[string]bool) func(string) bool {
	return func(path string) bool {
		if paths[path] {
			return true
		}
		_, exists := view.Find(path)
		return !exists
	}
}

// combine makes one view of a chunk's records. There are several when an edit joined two
// chunks, or when only some of what was said has been renewed since an edit.
func combine(records []placedRecord) Entry {
	e := records[0].Entry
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
