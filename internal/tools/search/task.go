package search

import (
	"math"
	"slices"
	"sync"

	"stele-context/internal/graph/refs"
	"stele-context/internal/index"
	"stele-context/internal/query/rank"
	"stele-context/internal/query/task"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
)

const (
	// taskTemperature turns a gap in score into a ratio, on the scale that tau has for short questions.
	taskTemperature = 3
	// highlightedBytes is how much of a task picks the lines of a preview.
	highlightedBytes = 2000
)

// rankers keeps what one task read of the code graph for the next, until the server has been idle a while.
var rankers sync.Pool

// rankTask makes results of a task's places, so that every ranked tool can show them.
func (a *answer) rankTask(c *call.Call, query string, options rank.Options) error {
	o := task.Options{Wanted: options.Wanted}
	if options.Meaning != nil {
		o.Cosine = func(chunk index.Chunk) float32 { return options.Meaning.Cosines[chunk.ID] }
	}
	ranker, _ := rankers.Get().(*task.Ranker)
	if ranker == nil || ranker.Code.View != c.View.View {
		ranker = &task.Ranker{Code: refs.New(c.View.View, c.View.Project)}
	}
	ranking, err := ranker.Rank(c.Ctx, a.reader, task.Read(query), o)
	if err != nil {
		return err
	}
	a.ranker = ranker
	a.query, a.task, a.placeOf = rank.Parse(textfile.Clip(query, highlightedBytes)), &ranking, map[*rank.Result]*task.Place{}
	listed := map[index.ChunkID]bool{}
	for _, p := range ranking.Places {
		if listed[p.Chunk.ID] || len(listed) == rank.MaxResults {
			continue
		}
		listed[p.Chunk.ID] = true
		if a.Total++; a.Total <= max(options.Limit, rerankedCount, shownPlaces+options.Limit) {
			r := &rank.Result{Chunk: p.Chunk, Symbol: p.Symbol, Coverage: 1, ByWords: true}
			r.Relevance = math.Exp(float64(p.Score-ranking.Places[0].Score) / taskTemperature)
			a.Results, a.placeOf[r] = append(a.Results, r), p
		}
	}
	return nil
}

// explain lists what a result's score is the sum of.
func (a *answer) explain(r *rank.Result) (reasons []rank.Reason) {
	p := a.placeOf[r]
	if p == nil {
		return a.query.Explain(r)
	}
	for f, value := range p.Features {
		reasons = append(reasons, rank.Reason{
			Feature: task.Feature(f).String(), Value: call.Round(float64(value), 3), Weight: call.Round(float64(task.Shipped.Place[f]), 3),
		})
	}
	return slices.DeleteFunc(reasons, func(r rank.Reason) bool { return r.Value == 0 || r.Weight == 0 })
}
