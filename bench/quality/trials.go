package quality

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"stele-context/bench/harness"
	"stele-context/internal/query/rank"
)

const (
	// candidateCount is the length of the product's shortlist.
	candidateCount = 150
	// wideReplies keeps the explained candidates from being cut short.
	wideReplies = "STELLARIS_CONTEXT_WINDOW=2000000"
	// madeImportance is what a query made from source counts in the fit, beside a labelled one.
	madeImportance = 0.3
)

// A trial is a query with its right answers, and the chunks that the product considers for it.
type trial struct {
	// set names the kind of query, and repo the repository that it was asked of.
	set, repo  string
	style      rank.Style
	importance float64
	candidates []hit
	targets    []span
	covers     coverRule
	// anyTarget says that one target in the top 3 is a success. Otherwise the measure is NDCG@10.
	anyTarget bool
}

func (t trial) score(hits []hit) float64 {
	if !t.anyTarget {
		return t.covers.ndcg(hits, t.targets)
	}
	if t.covers.any(hits[:min(len(hits), topChunks)], t.targets) {
		return 1
	}
	return 0
}

// covering lists, for each target that some candidate covers, the indexes of those candidates.
func (t trial) covering() (all [][]int) {
	size := 1
	if t.anyTarget {
		size = len(t.targets)
	}
	for targets := range slices.Chunk(t.targets, size) {
		var covering []int
		for i := range t.candidates {
			if t.covers.any(t.candidates[i:i+1], targets) {
				covering = append(covering, i)
			}
		}
		if covering != nil {
			all = append(all, covering)
		}
	}
	return all
}

// ask fills in the candidates for a query, among files of a kind.
func (t *trial) ask(p served, query, kind string) error {
	a, err := search(p.Client, harness.Object{"query": query, "kind": kind, "top_k": candidateCount, "explain": true})
	t.style, t.candidates = rank.Parse(query).Style(), a.hits
	return err
}

func (r *qualityRun) labelledTrials() (trials []trial, err error) {
	for _, scope := range scopes {
		err := r.eachRepository("Candidates", scope, func(p served, repo harness.Repository, queries []labelledQuery) error {
			for _, q := range queries {
				t := trial{set: "NDCG@10, " + string(scope), repo: repo.Name, importance: 1, targets: q.targets(), covers: byFullPath(repo.Root)}
				if err := t.ask(p, q.Query, "code"); err != nil {
					return err
				}
				trials = append(trials, t)
			}
			return nil
		}, wideReplies)
		if err != nil {
			return nil, err
		}
	}
	return trials, nil
}

// madeTrials asks a corpus for functions and for the sources of made-up log lines.
func (r *qualityRun) madeTrials(corpus harness.Repository) (trials []trial, err error) {
	harness.Status("Candidates: functions and messages of %s", corpus.Name)
	byName, byDoc, stripped, err := r.sampleCorpus(corpus)
	if err != nil {
		return nil, err
	}
	files, err := readCorpus(corpus)
	if err != nil {
		return nil, err
	}
	messages := sampleTasks(madeUpMessages(files, rand.New(rand.NewPCG(r.seed, 0))), r.sample/2, r.seed)
	askAll := func(p served, set string, tasks []task, locate func(place) span) error {
		for _, task := range tasks {
			t := trial{set: "top 3, " + set, repo: corpus.Name, importance: madeImportance, targets: spansOf(task.targets, locate), covers: hit.covers, anyTarget: true}
			if err := t.ask(p, task.query, "all"); err != nil {
				return err
			}
			trials = append(trials, t)
		}
		return nil
	}
	err = withCopy(*r.Sandbox, corpus.Dir, nil, func(p served) error {
		// Names are nearly always found, so a few teach as much as many.
		if err := askAll(p, "by name", byName[:min(len(byName), r.sample/4)], place.original); err != nil {
			return err
		}
		return askAll(p, "made-up messages", messages, place.original)
	}, wideReplies)
	if err != nil {
		return nil, err
	}
	err = withCopy(*r.Sandbox, corpus.Dir, stripped, func(p served) error { return askAll(p, "by description", byDoc, place.stripped) }, wideReplies)
	return trials, err
}

// fitWeights fits the product's weights, and scores the same fit on repositories that it has not seen.
func (r *qualityRun) fitWeights() error {
	trials, err := r.labelledTrials()
	if err != nil {
		return err
	}
	for _, corpus := range r.corpora {
		made, err := r.madeTrials(corpus)
		if err != nil {
			return fmt.Errorf("%s: %w", corpus.Name, err)
		}
		trials = append(trials, made...)
	}
	harness.Status("Fitting")
	heldOut, err := fitWithoutEachRepository(trials)
	if err != nil {
		return err
	}
	fitted := fitTable(trials)
	r.printCrossValidation(trials, fitted, heldOut)
	if r.weightsFile == "" {
		return nil
	}
	return fitted.write(r.weightsFile)
}

func (r *qualityRun) printCrossValidation(trials []trial, fitted weightTable, heldOut map[string]weightTable) {
	shipped := shippedWeights(trials)
	rows := [][]string{{"Measure", "Queries", "As served", "Ranked again", "Fitted on all", "Cross-validated", "Target", "Result"}}
	for i, set := range groupBy(trials, func(t trial) string { return t.set }) {
		served, again, onAll, crossValidated := repoMeans{}, repoMeans{}, repoMeans{}, repoMeans{}
		for _, t := range set {
			served.add(t.repo, t.score(t.candidates))
			again.add(t.repo, t.score(shipped[t.style].rank(t.candidates)))
			onAll.add(t.repo, t.score(fitted[t.style].rank(t.candidates)))
			crossValidated.add(t.repo, t.score(heldOut[t.repo][t.style].rank(t.candidates)))
		}
		target, result := "", ""
		if i < len(scopes) {
			target, result = fmt.Sprint(ndcgTarget), r.result(crossValidated.value() >= ndcgTarget)
		}
		rows = append(rows, []string{set[0].set, fmt.Sprint(len(set)), served.String(), again.String(), onAll.String(), crossValidated.String(), target, result})
	}
	printSection("Weights, fitted and cross-validated by repository", rows)
}
