package task

import (
	"cmp"
	"slices"

	"stele-context/internal/index"
)

// A top keeps the few values that come first in an order.
type top[T any] struct {
	size    int
	compare func(a, b T) int
	kept    []T
}

// offer reports whether a value is among the first so far.
func (t *top[T]) offer(value T) bool {
	if len(t.kept) == t.size {
		if t.compare(value, t.kept[t.size-1]) >= 0 {
			return false
		}
		t.kept = t.kept[:t.size-1]
	}
	at, _ := slices.BinarySearchFunc(t.kept, value, t.compare)
	t.kept = slices.Insert(t.kept, at, value)
	return true
}

type scoredChunk struct {
	id    index.ChunkID
	score float32
}

// topChunks breaks ties by path, so that the order in which a project was indexed changes nothing.
func topChunks(v *index.View, size int) *top[scoredChunk] {
	return &top[scoredChunk]{size: size, compare: func(a, b scoredChunk) int {
		if a.score != b.score {
			return cmp.Compare(b.score, a.score)
		}
		return cmp.Or(index.ByPath(v.Chunk(a.id).File, v.Chunk(b.id).File), cmp.Compare(a.id, b.id))
	}}
}
