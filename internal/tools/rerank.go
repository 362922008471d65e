package tools

import (
	"context"
	"fmt"
	"sync"

	"stele-context/internal/embed"
	"stele-context/internal/embed/rif"
	"stele-context/internal/query/rank"
)

// rerankedCount results go to a reranking service. It is fixed, so that pages agree.
const rerankedCount = 20

// rerank orders the best results again, by the service that the user named or else by RIF. If that
// fails, their order stands.
func rerank(c *call, a *answer, query string) error {
	count, score := rerankedCount, scoresOfService
	switch {
	case c.choice().Reranker != nil:
	case c.host.options.Alpha > 0:
		count, score = rif.Candidates, scoresOfRIF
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
	scores, err := score(ctx, c, query, best, texts)
	if err != nil {
		if ctx.Err() != nil {
			err = fmt.Errorf("there was no answer within %v", embed.AskLimit)
		}
		c.notice("These were not reranked: %v.", err)
		return nil
	}
	rank.Rerank(a.Results, scores)
	return nil
}

func scoresOfService(ctx context.Context, c *call, query string, results []*rank.Result, texts []string) ([]float64, error) {
	service := c.choice().Reranker
	if err := embed.Allowed(c.workspace.Home().Root, service.Host()); err != nil {
		return nil, err
	}
	for i, r := range results {
		texts[i] = r.Chunk.File.Path() + "\n" + texts[i]
	}
	return service.Rerank(ctx, query, texts)
}

func scoresOfRIF(ctx context.Context, c *call, query string, results []*rank.Result, texts []string) ([]float64, error) {
	return rank.ScoresByRIF(ctx, c.host.rif.with(c.choice().Embedder), c.host.options.Alpha, query, results, texts)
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
