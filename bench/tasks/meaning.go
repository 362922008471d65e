package tasks

import (
	"math"
	"path/filepath"
	"slices"

	"stele-context/bench/harness"
	"stele-context/internal/embed"
	"stele-context/internal/embed/model"
	"stele-context/internal/graph/refs"
	"stele-context/internal/index"
	"stele-context/internal/query/task"
)

// A comparison has the first places of a task, with their scores so far and their closeness from 0 to 1.
type comparison struct {
	task              *benchTask
	scores, closeness []float64
	right             []bool
	cosines           map[index.ChunkID]float32
}

// validateMeaning fits the weight of a model's cosines as the others were, and scores with it. Only the
// first places' cosines count, so only those chunks are embedded, as the product would embed them.
func (r *run) validateMeaning(without map[string]*task.Weights) error {
	m, err := model.Load(r.model)
	if err != nil {
		return err
	}
	defer m.Close()
	harness.Status("embedding")
	vectors := map[string][]float32{}
	var comparisons []comparison
	for _, t := range r.tasks {
		err := withIndex(t.checkout, func(code *refs.Project, reader *index.TextReader) error {
			ranking, err := (&task.Ranker{Code: code}).Rank(r.Ctx, reader, task.Read(t.Text), task.Options{Wanted: anyFile, Weights: without[t.GitHub]})
			if err != nil || len(ranking.Places) == 0 {
				return err
			}
			c, err := compare(m, vectors, reader, t, ranking.Places[:min(len(ranking.Places), task.ComparedPlaces)])
			comparisons = append(comparisons, c)
			return err
		})
		if err != nil {
			return err
		}
	}
	for repository, weights := range without {
		weights.Meaning = fitMeaning(slices.DeleteFunc(slices.Clone(comparisons), func(c comparison) bool { return c.task.GitHub == repository }))
	}
	for _, c := range comparisons {
		o := task.Options{Weights: without[c.task.GitHub], Cosine: func(chunk index.Chunk) float32 { return c.cosines[chunk.ID] }}
		if err := r.rank(c.task, o, func(ranking task.Ranking) { r.board.count("with "+filepath.Base(r.model), c.task, answerOf(ranking)) }); err != nil {
			return err
		}
	}
	return nil
}

// compare keeps the vectors that it makes, since revisions share most of their functions.
func compare(m *model.Model, vectors map[string][]float32, reader *index.TextReader, t *benchTask, places []*task.Place) (comparison, error) {
	var local embed.Embedder
	c := comparison{task: t, cosines: map[index.ChunkID]float32{}}
	query := m.Embed([]string{local.ProseInput(t.Text)}, model.Options{Query: true, MaxTokens: embed.LocalTokens})[0]
	for _, p := range places {
		text, err := reader.ChunkText(p.Chunk)
		if err != nil {
			return c, err
		}
		input := local.ChunkInput(p.Chunk, text)
		if vectors[input] == nil {
			vectors[input] = m.Embed([]string{input}, model.Options{MaxTokens: embed.LocalTokens})[0]
		}
		var cosine float32
		for i := range min(len(query), len(vectors[input])) {
			cosine += query[i] * vectors[input][i]
		}
		c.cosines[p.Chunk.ID] = cosine
		c.scores, c.closeness = append(c.scores, float64(p.Score)), append(c.closeness, float64(cosine))
		c.right = append(c.right, slices.ContainsFunc(t.Functions, placeOf(p).is))
	}
	least, most := slices.Min(c.closeness), slices.Max(c.closeness)
	for i := range c.closeness {
		c.closeness[i] = (c.closeness[i] - least) / max(most-least, 1e-9)
	}
	return c, nil
}

// fitMeaning returns the weight, in steps of a tenth, under which the right places are likeliest.
func fitMeaning(comparisons []comparison) (best float32) {
	most := math.Inf(-1)
	for tenths := range 50 {
		likelihood := 0.0
		for _, c := range comparisons {
			var right, all float64
			for i := range c.scores {
				odds := math.Exp(c.scores[i] + float64(tenths)/10*c.closeness[i])
				if all += odds; c.right[i] {
					right += odds
				}
			}
			if right > 0 {
				likelihood += math.Log(right / all)
			}
		}
		if likelihood > most {
			most, best = likelihood, float32(tenths)/10
		}
	}
	return best
}
