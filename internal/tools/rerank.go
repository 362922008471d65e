package tools

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"stele-context/internal/embed"
	"stele-context/internal/embed/rif"
	"stele-context/internal/query/rank"
)

// rerankedCount results go to a reranking service. It is fixed, so that pages agree.
const rerankedCount = 20

// rerank orders the best results again, by the service that the user named or else by RIF. If that
// fails, their order stands.
func (c *call) rerank(a *answer, query string) error {
	count, score := rerankedCount, c.scoresOfService
	switch {
	case c.choice().Reranker != nil:
	case c.host.options.Alpha > 0:
		count, score = rif.Candidates, c.scoresOfRIF
	default:
		return nil
	}
	best := a.Results[:min(count, len(a.Results))]
	if len(best) < 2 {
		return nil
	}
	texts := make([]string, len(best))
	for i, r := range best {
		var err error
		if texts[i], err = r.Text(a.reader); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(c.ctx, embed.AskLimit)
	defer cancel()
	scores, err := score(ctx, query, best, texts)
	if err != nil {
		if ctx.Err() != nil {
			err = fmt.Errorf("there was no answer within %v", embed.AskLimit)
		}
		c.notice("These were not reranked: %v.", err)
		return nil
	}
	for i, r := range best {
		r.Relevance = 1
		if top := slices.Max(scores); top > 0 {
			r.Relevance = max(0, scores[i]/top)
		}
	}
	slices.SortStableFunc(best, func(a, b *rank.Result) int { return cmp.Compare(b.Relevance, a.Relevance) })
	for _, r := range a.Results[len(best):] {
		r.Relevance = min(r.Relevance, best[len(best)-1].Relevance)
	}
	return nil
}

func (c *call) scoresOfService(ctx context.Context, query string, results []*rank.Result, texts []string) ([]float64, error) {
	service := c.choice().Reranker
	if err := embed.Allowed(c.workspace.Home().Root, service.Host()); err != nil {
		return nil, err
	}
	for i, r := range results {
		texts[i] = r.Chunk.File.Path() + "\n" + texts[i]
	}
	return service.Rerank(ctx, query, texts)
}

func (c *call) scoresOfRIF(ctx context.Context, query string, results []*rank.Result, texts []string) ([]float64, error) {
	first, pairs := make([]float64, len(results)), make([][]rif.Pair, len(results))
	for i, r := range results {
		first[i], pairs[i] = r.Relevance, rif.Pairs(r.Chunk.File.Language(), texts[i], r.Chunk.StartLine, r.Chunk.File.Outline().Symbols)
	}
	structural, err := c.host.rif.with(c.choice().Embedder).Scores(ctx, query, pairs)
	if err != nil {
		return nil, err
	}
	return rif.Fuse(first, structural, c.host.options.Alpha), nil
}

// rifCache keeps the reranker of the current model, with the vectors of the phrases it has seen.
type rifCache struct {
	mu       sync.Mutex
	embedder *embed.Embedder
	reranker *rif.Reranker
}

// with takes fillers from a local model, and hashes them otherwise: a service would cost a request.
func (r *rifCache) with(e *embed.Embedder) *rif.Reranker {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.reranker == nil || r.embedder != e {
		r.embedder, r.reranker = e, rif.New(nil)
		if e != nil && !e.Remote() {
			r.reranker = rif.New(e.Embed)
		}
	}
	return r.reranker
}
