package search

import (
	"slices"

	"stele-context/internal/index"
	"stele-context/internal/query/rank"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/plain"
)

// leadWithHandlers puts the handlers of a query such as "POST /owners/7/pets" before what its words found.
func (a *answer) leadWithHandlers(c *call.Call, query string, wanted func(index.File) bool) {
	// The words of a URL are mostly in templates and tests, which should not pass the cutoff beside a handler.
	const relevanceOfWords = 0.5
	handlers, _ := plain.Handlers(c, query)
	var first []*rank.Result
	for _, d := range handlers {
		if wanted(d.File) {
			first = append(first, &rank.Result{Chunk: d.File.ChunkAt(d.Line), Symbol: d.Symbol, Relevance: 1, Coverage: 1, Defines: true})
		}
	}
	if first == nil {
		return
	}
	before := len(a.Results)
	for _, r := range a.Results {
		if !slices.ContainsFunc(first, func(h *rank.Result) bool { return h.Chunk.ID == r.Chunk.ID }) {
			r.Relevance *= relevanceOfWords
			first = append(first, r)
		}
	}
	a.Results, a.Total = first, a.Total+len(first)-before
}
