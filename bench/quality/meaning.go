package quality

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"stele-context/bench/harness"
)

// meaningGainTarget is how many points a model should add to the score by description.
const meaningGainTarget = 5

// An arm is one way to serve a project, with its scores so far.
type arm struct {
	// model is the name of a folder given with -model, or "none".
	model, mode   string
	ndcg          repoMeans
	shown         harness.Share
	byName, byDoc taskTable
	// apart scores the descriptions that share no word with the function's name.
	apart harness.Share
}

// meaning scores search with each local model and with none, with and without the RIF reranker.
func (r *qualityRun) meaning() error {
	home := *r.Sandbox
	home.Tree = r.Home
	var arms []*arm
	for _, dir := range append([]string{"none"}, r.models...) {
		if dir != "none" {
			if _, err := harness.Run(home.Command(r.Binary, "model", "add", dir, "--name", filepath.Base(dir))); err != nil {
				return err
			}
		}
		for _, mode := range []string{"miruad", "rifad"} {
			arms = append(arms, &arm{
				model: filepath.Base(dir), mode: mode, ndcg: repoMeans{},
				byName: taskTable{kind: "name", locate: place.stripped}, byDoc: taskTable{kind: "doc", locate: place.stripped},
			})
		}
	}
	defer func() { _, _ = harness.Run(home.Command(r.Binary, "model", "use", "none")) }() // Later parts would notice a failure.
	for _, corpus := range r.corpora {
		if err := r.askFunctionsOfArms(corpus, arms); err != nil {
			return fmt.Errorf("%s: %w", corpus.Name, err)
		}
	}
	for _, repo := range r.repos {
		if err := r.askLabelledOfArms(repo, arms); err != nil {
			return fmt.Errorf("%s: %w", repo.Name, err)
		}
	}
	r.printArms(arms)
	return nil
}

func (r *qualityRun) askFunctionsOfArms(corpus harness.Repository, arms []*arm) error {
	byName, byDoc, stripped, err := r.sampleCorpus(corpus)
	if err != nil {
		return err
	}
	return r.eachArm(corpus.Name+"-stripped", corpus.Dir, stripped, arms, func(p served, a *arm) error {
		for _, t := range byDoc {
			if t.apart {
				top, err := search(p.Client, harness.Object{"query": t.query, "top_k": topChunks})
				if err != nil {
					return err
				}
				a.apart.Count(firstRight(top.hits, spansOf(t.targets, place.stripped)) >= 0)
			}
		}
		if err := r.askTasks(p, &a.byName, corpus.Name, byName); err != nil {
			return err
		}
		return r.askTasks(p, &a.byDoc, corpus.Name, byDoc)
	})
}

func (r *qualityRun) askLabelledOfArms(repo harness.Repository, arms []*arm) error {
	if err := repo.CheckRevision(); err != nil {
		return err
	}
	queries, err := readLabelledQueries(r.retrieval, repo)
	if err != nil {
		return err
	}
	return r.eachArm(repo.Name, filepath.Join(repo.Dir, repo.Root), nil, arms, func(p served, a *arm) error {
		for _, q := range queries {
			top, err := searchCode(p.Client, q.Query)
			if err != nil {
				return err
			}
			shown, err := codeSearch(p.Client, q.Query)
			if err != nil {
				return err
			}
			a.ndcg.add(repo.Name, coverRule(bySuffix).ndcg(top.hits, q.targets()))
			a.shown.Count(byFullPath(repo.Root).any(shown.hits, q.files()))
		}
		return nil
	})
}

// eachArm serves a copy of a folder in each arm's way, with every vector made. With -keep the copy
// stays, so a later run embeds nothing twice.
func (r *qualityRun) eachArm(name, dir string, replaced map[string]string, arms []*arm, ask func(served, *arm) error) error {
	s := *r.Sandbox
	s.Tree = filepath.Join(cmp.Or(r.keep, r.Dir), name)
	if err := copyProject(dir, s.Tree, replaced); err != nil {
		return err
	}
	for _, a := range arms {
		harness.Status("Meaning: %s, %s, %s", name, a.model, a.mode)
		if _, err := harness.Run(s.Command(s.Binary, "model", "use", a.model)); err != nil {
			return err
		}
		if err := s.EmbedAll(a.model != "none"); err != nil {
			return err
		}
		c, err := harness.Connect(s.Command(s.Binary, "serve-mcp", "--mode", a.mode))
		if err != nil {
			return err
		}
		if err := errors.Join(ask(served{c, &s}, a), c.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (r *qualityRun) printArms(arms []*arm) {
	base := arms[0]
	rows := [][]string{{"Model", "RIF", "NDCG@10", "code_search shows a right file", "By name", "By description", "Gain", "With no word of the name", "Result"}}
	byCorpus := [][]string{append([]string{"Model", "RIF"}, base.byDoc.corpora...)}
	for _, a := range arms {
		rif := map[string]string{"miruad": "off", "rifad": "on"}[a.mode]
		gain, result := a.byDoc.all.top.Percent()-base.byDoc.all.top.Percent(), ""
		if a.model != "none" {
			result = r.result(a.ndcg.value() >= base.ndcg.value() && gain >= meaningGainTarget)
		}
		rows = append(rows, []string{
			a.model, rif, fmt.Sprintf("%.3f", a.ndcg.value()), a.shown.String(), a.byName.all.top.String(),
			a.byDoc.all.top.String(), fmt.Sprintf("%+.1f", gain), a.apart.String(), result,
		})
		row := []string{a.model, rif}
		for _, s := range a.byDoc.scores {
			row = append(row, s.top.String())
		}
		byCorpus = append(byCorpus, row)
	}
	printSection(fmt.Sprintf("Models and RIF. Target: NDCG@10 no lower than with no model, and a gain of %d points", meaningGainTarget), rows)
	printSection("By description, for each corpus", byCorpus)
}
