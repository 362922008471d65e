package changes

import (
	"cmp"
	"context"
	"math"
	"slices"

	"stele-context/internal/graph"
	"stele-context/internal/graph/refs"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
	"stele-context/internal/memory/store"
	"stele-context/internal/sys/order"
)

const (
	stalenessPerHop = 0.8
	maxStaleHops    = 3
	maxStaleChunks  = 5000
)

// TraceStale returns marks for the chunks that use changed definitions, nearest first. It also
// counts the definitions that were too many to follow.
func TraceStale(ctx context.Context, code *refs.Project, changed []*graph.Reach) (marks []store.Staleness, unfollowed int, err error) {
	t := graph.Trace{Code: code, MaxDepth: maxStaleHops, Follows: func(resolve.Definition) bool { return true }}
	if err := t.Dependents(ctx, changed); err != nil {
		return nil, 0, err
	}
	// A use of what is gone can match by name only.
	reached := append(t.Reached, slices.DeleteFunc(t.Guessed, func(r *graph.Reach) bool { return !r.From.Removed })...)
	order.Stable(reached, func(a, b *graph.Reach) int { return a.Depth - b.Depth })
	now := store.Now()
	for _, r := range reached[:min(len(reached), maxStaleChunks/2)] {
		chunk := r.File.ChunkAt(r.At)
		score := math.Round(math.Pow(stalenessPerHop, float64(r.Depth))*1000) / 1000
		s := store.Staleness{ChunkID: chunk.Key(), Score: score, Line: r.At - chunk.StartLine, At: now}
		for from := r.From; from != nil; from = from.From {
			s.Via = slices.Insert(s.Via, 0, from.QualifiedName())
		}
		marks = append(marks, s)
	}
	return marks, t.Unfollowed, nil
}

// MarkStale stores marks. A chunk that is stale already keeps its higher score.
func MarkStale(tx *store.Tx, marks []store.Staleness) {
	for _, s := range marks {
		if old, _ := store.StaleChunks.Get(tx, s.ChunkID); old.Score > s.Score {
			old.At = s.At
			s = old
		}
		store.StaleChunks.Put(tx, s.ChunkID, s)
	}
	store.StaleChunks.KeepNewest(tx, func(s store.Staleness) float64 { return s.At }, maxStaleChunks)
}

// A StaleChunk is a mark with the chunk that it is on.
type StaleChunk struct {
	store.Staleness
	Chunk index.Chunk
}

// StaleChunks returns the marked chunks that v still has, in the order of paths and lines. It leaves
// out marks that score under threshold and, unless maxAgeSeconds is nil, those that are older.
func StaleChunks(tx *store.Tx, v *index.View, threshold float64, maxAgeSeconds *float64) (stale []StaleChunk) {
	for id, s := range store.StaleChunks.All(tx) {
		if s.Score < threshold || maxAgeSeconds != nil && store.Now()-s.At > *maxAgeSeconds {
			continue
		}
		if chunk, ok := v.FindChunk(id); ok {
			stale = append(stale, StaleChunk{s, chunk})
		}
	}
	order.Sort(stale, func(a, b StaleChunk) int {
		return cmp.Or(index.ByPath(a.Chunk.File, b.Chunk.File), a.Chunk.StartLine-b.Chunk.StartLine)
	})
	return stale
}

// StaleScores returns the score of each chunk that uses changed code, by its id.
func StaleScores(tx *store.Tx) map[string]float64 {
	scores := map[string]float64{}
	for id, s := range store.StaleChunks.All(tx) {
		scores[id] = s.Score
	}
	return scores
}
