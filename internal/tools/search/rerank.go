package search

import (
	"context"
	"fmt"

	"stele-context/internal/embed"
	"stele-context/internal/embed/rif"
	"stele-context/internal/query/rank"
	"stele-context/internal/tools/call"
)

// rerankedCount results go to a reranking service. It is fixed, so that pages agree.
const rerankedCount = 20

// rerank orders the best results again, by the service that the user named or else by RIF. If that
// fails, their order stands.
func rerank(c *call.Call, a *answer, query string) error {
	count, score := rerankedCount, scoresOfService
	switch {
	case c.Choice().Reranker != nil:
	case c.Host.Options.Alpha > 0:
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
	ctx, cancel := context.WithTimeout(c.Ctx, embed.AskLimit)
	defer cancel()
	scores, err := score(ctx, c, query, best, texts)
	if err != nil {
		if ctx.Err() != nil {
			err = fmt.Errorf("there was no answer within %v", embed.AskLimit)
		}
		c.Notice("These were not reranked: %v.", err)
		return nil
	}
	rank.Rerank(a.Results, scores)
	return nil
}

func scoresOfService(ctx context.Context, c *call.Call, query string, results []*rank.Result, texts []string) ([]float64, error) {
	service := c.Choice().Reranker
	if err := embed.Allowed(c.Workspace.Home().Root, service.Host()); err != nil {
		return nil, err
	}
	for i, r := range results {
		texts[i] = r.Chunk.File.Path() + "\n" + texts[i]
	}
	return service.Rerank(ctx, query, texts)
}

func scoresOfRIF(ctx context.Context, c *call.Call, query string, results []*rank.Result, texts []string) ([]float64, error) {
	return rank.ScoresByRIF(ctx, c.Host.Rif.With(c.Choice().Embedder), c.Host.Options.Alpha, query, results, texts)
}
