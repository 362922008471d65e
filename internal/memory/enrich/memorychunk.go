package enrich

import (
	"strings"

	"stele-context/internal/memory/store"
)

const memoryPrefix = "memory:"

// MemoryPath returns the path that stands for a memory chunk.
func MemoryPath(id string) string { return memoryPrefix + id }

// IsMemoryPath reports whether a path has the form of a memory chunk's.
func IsMemoryPath(path string) bool { return strings.HasPrefix(path, memoryPrefix) }

func isMemoryChunk(key string, e store.Enrichment) bool { return e.Anchor.Path == MemoryPath(key) }

// MemoryChunk returns the memory chunk with that id, if there is one.
func MemoryChunk(tx *store.Tx, id string) (store.Enrichment, bool) {
	e, _ := store.Enrichments.Get(tx, id)
	return e, e.Text != ""
}

// HasPath reports whether any record was made under that path.
func HasPath(tx *store.Tx, path string) bool {
	for _, e := range store.Enrichments.All(tx) {
		if e.Anchor.Path == path {
			return true
		}
	}
	return false
}

// An IDTakenError says that an id is the key of a record about the file at Path.
type IDTakenError struct{ Path string }

func (e *IDTakenError) Error() string { return "the id was that of a chunk of " + e.Path }

// PutMemoryChunk creates a memory chunk, or replaces its text and vector. Rather than overwrite a
// record about code, it returns an [*IDTakenError].
func PutMemoryChunk(tx *store.Tx, id, text string, vector []float32) (created bool, err error) {
	e, exists := store.Enrichments.Get(tx, id)
	if exists && !isMemoryChunk(id, e) {
		return false, &IDTakenError{e.Anchor.Path}
	}
	e.Anchor, e.Text, e.Vector, e.UpdatedAt = store.Anchor{Path: MemoryPath(id)}, text, vector, store.Now()
	store.Enrichments.Put(tx, id, e)
	return !exists, nil
}
