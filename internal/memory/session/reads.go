package session

import (
	"slices"

	"stele-context/internal/index"
	"stele-context/internal/memory/store"
)

func readTime(r store.Read) float64 { return r.At }

// LastRead returns a session's last reading of a file. Its Hash is empty if there was none.
func LastRead(tx *store.Tx, id, path string) store.Read {
	none := store.Read{Session: id, Path: path}
	if r, ok := store.Reads.Get(tx, none.Key()); ok {
		return r
	}
	return none
}

// NextRead returns the reading that follows last, of count chunks from number first on. The pages of
// one version add up; a new version starts afresh.
func NextRead(last store.Read, f index.File, first, count int, now float64) store.Read {
	r := store.Read{Session: last.Session, Path: f.Path(), Hash: f.Version(), At: now}
	if r.Hash == last.Hash {
		r.ChunkIDs = slices.Clone(last.ChunkIDs)
	}
	read := setOf(r.ChunkIDs)
	for _, id := range f.Keys()[first:min(first+count, f.Chunks())] {
		if !read[id] {
			r.ChunkIDs = append(r.ChunkIDs, id)
		}
	}
	return r
}

// LogReads stores readings, each in place of its session's last one of that file.
func LogReads(tx *store.Tx, reads []store.Read) {
	for _, r := range reads {
		store.Reads.Put(tx, r.Key(), r)
	}
	store.Reads.KeepNewest(tx, readTime, maxLogged)
}

// Reads returns a session's last reading of each file, newest first.
func Reads(tx *store.Tx, id string) []store.Read {
	return store.Reads.Newest(tx, readTime, func(r store.Read) bool { return r.Session == id })
}

// SinceRead reports whether a file changed after a reading, and the share of the chunks read that it no longer has.
func SinceRead(v *index.View, r store.Read) (changed bool, staleness float64) {
	f, exists := v.Find(r.Path)
	gone, present := 0, map[string]bool{}
	if exists {
		present = setOf(f.Keys())
	}
	for _, id := range r.ChunkIDs {
		if !present[id] {
			gone++
		}
	}
	return !exists || f.Version() != r.Hash, float64(gone) / float64(max(1, len(r.ChunkIDs)))
}

func setOf(ids []string) map[string]bool {
	set := make(map[string]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}
