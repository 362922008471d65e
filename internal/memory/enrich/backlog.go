package enrich

import (
	"context"
	"maps"
	"slices"
	"stele-context/internal/index"
	"stele-context/internal/text/textfile"
)

// A Backlog says how much of a project has a current summary or vector, and what has neither.
type Backlog struct {
	// Chunks want a summary, the largest first. UncoveredTokens sums them.
	Chunks                                    []index.Chunk
	UncoveredTokens                           int
	CoveredChunks, CoveredTokens, TotalTokens int
	entries                                   map[index.ChunkID]Entry
}

// NewBacklog takes the result of [All]. It lists no chunk of fewer than minTokens, and none once ctx has ended.
func NewBacklog(ctx context.Context, view *index.View, entries map[index.ChunkID]Entry, minTokens int) Backlog {
	b := Backlog{entries: entries}
	bySize := map[int][]index.Chunk{}
	for _, f := range slices.SortedFunc(view.Under(""), index.ByPath) {
		if ctx.Err() != nil {
			return b
		}
		for i := range f.Chunks() {
			chunk := f.Chunk(i)
			tokens := textfile.Tokens(chunk.End - chunk.Start)
			b.TotalTokens += tokens
			if entries[chunk.ID].covers() {
				b.CoveredChunks++
				b.CoveredTokens += tokens
			} else if tokens >= minTokens {
				bySize[chunk.End-chunk.Start] = append(bySize[chunk.End-chunk.Start], chunk)
				b.UncoveredTokens += tokens
			}
		}
	}
	for _, size := range slices.Backward(slices.Sorted(maps.Keys(bySize))) {
		b.Chunks = append(b.Chunks, bySize[size]...)
	}
	return b
}

// Stale reports whether a chunk has changed since it was enriched.
func (b Backlog) Stale(chunk index.Chunk) bool { return b.entries[chunk.ID].Stale }

// covers reports whether the chunk needs no new summary.
func (e Entry) covers() bool { return !e.Stale && (e.Summary != "" || len(e.Vector) > 0) }
