package enrich

import (
	"cmp"

	"stele-context/internal/index"
	"stele-context/internal/sys/order"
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

// NewBacklog takes the result of [All]. It lists no chunk of fewer than minTokens.
func NewBacklog(view *index.View, entries map[index.ChunkID]Entry, minTokens int) Backlog {
	b := Backlog{entries: entries}
	for f := range view.Under("") {
		for i := range f.Chunks() {
			chunk := f.Chunk(i)
			tokens := textfile.Tokens(chunk.End - chunk.Start)
			b.TotalTokens += tokens
			if entries[chunk.ID].covers() {
				b.CoveredChunks++
				b.CoveredTokens += tokens
			} else if tokens >= minTokens {
				b.Chunks = append(b.Chunks, chunk)
				b.UncoveredTokens += tokens
			}
		}
	}
	order.Sort(b.Chunks, func(x, y index.Chunk) int {
		if bySize := (y.End - y.Start) - (x.End - x.Start); bySize != 0 {
			return bySize
		}
		return cmp.Or(index.ByPath(x.File, y.File), x.StartLine-y.StartLine)
	})
	return b
}

// Stale reports whether a chunk has changed since it was enriched.
func (b Backlog) Stale(chunk index.Chunk) bool { return b.entries[chunk.ID].Stale }

// covers reports whether the chunk needs no new summary.
func (e Entry) covers() bool { return !e.Stale && (e.Summary != "" || len(e.Vector) > 0) }
