package rank

import (
	"cmp"
	"context"
	"slices"

	"stele-context/internal/embed/rif"
)

// Rerank orders the first results by a reranker's scores, one for each and at least one. The
// results after them keep their order, and are no more relevant than the last of the first.
func Rerank(results []*Result, scores []float64) {
	best, top := results[:len(scores)], slices.Max(scores)
	for i, r := range best {
		r.Relevance = 1
		if top > 0 {
			r.Relevance = max(0, scores[i]/top)
		}
	}
	slices.SortStableFunc(best, func(a, b *Result) int { return cmp.Compare(b.Relevance, a.Relevance) })
	for _, r := range results[len(best):] {
		r.Relevance = min(r.Relevance, best[len(best)-1].Relevance)
	}
}

// ScoresByRIF fuses the relevance of results with RIF's score of their texts, which counts by alpha.
func ScoresByRIF(ctx context.Context, reranker *rif.Reranker, alpha float64, query string, results []*Result, texts []string) ([]float64, error) {
	first, pairs := make([]float64, len(results)), make([][]rif.Pair, len(results))
	for i, r := range results {
		first[i], pairs[i] = r.Relevance, rif.Pairs(r.Chunk.File.Language(), texts[i], r.Chunk.StartLine, r.Chunk.File.Outline().Symbols)
	}
	structural, err := reranker.Scores(ctx, query, pairs)
	if err != nil {
		return nil, err
	}
	return rif.Fuse(first, structural, alpha), nil
}
