package quality

import (
	"fmt"
	"maps"
	"slices"

	"stele-context/bench/harness"
)

const (
	ndcgTarget        = 0.89
	rightFileTarget   = 90
	replyTokensTarget = 500
	// candidateCount results of each query are ranked again with refitted weights.
	candidateCount = 60
	// wideReplies keeps the explained candidates from being cut short.
	wideReplies = "STELLARIS_CONTEXT_WINDOW=1000000"
)

// A trial is a labelled query with the product's answers.
type trial struct {
	labelledQuery
	repo                   harness.Repository
	top, candidates, shown answer
}

// retrievalQuality asks the labelled queries of each repository's root.
func (r *qualityRun) retrievalQuality() error {
	var trials []trial
	err := r.eachRoot("Retrieval", func(p served, repo harness.Repository, queries []labelledQuery) (err error) {
		for _, q := range queries {
			t := trial{labelledQuery: q, repo: repo}
			if t.top, err = searchCode(p.Client, q.Query); err != nil {
				return err
			}
			if t.candidates, err = search(p.Client, harness.Object{"query": q.Query, "kind": "code", "top_k": candidateCount, "explain": true}); err != nil {
				return err
			}
			if t.shown, err = codeSearch(p.Client, q.Query); err != nil {
				return err
			}
			trials = append(trials, t)
		}
		return nil
	}, wideReplies)
	if err != nil {
		return err
	}
	for _, t := range trials {
		if score := coverRule(bySuffix).ndcg(t.top.hits, t.targets()); score < 1 {
			if err := r.logMiss(fmt.Sprintf("ndcg %.2f", score), t.repo.Name, t.Query, t.targets(), t.top.hits); err != nil {
				return err
			}
		}
	}
	printByLanguage(trials)
	printByCategory(trials)
	if err := r.printCrossValidation(trials); err != nil {
		return err
	}
	return r.printCodeSearch(trials)
}

// ndcgOf scores the hits that rank gives for each trial, by the published rule and by full paths.
func ndcgOf(trials []trial, rank func(trial) []hit) (published, fullPaths repoMeans) {
	published, fullPaths = repoMeans{}, repoMeans{}
	for _, t := range trials {
		hits := rank(t)
		published.add(t.repo.Name, coverRule(bySuffix).ndcg(hits, t.targets()))
		fullPaths.add(t.repo.Name, byFullPath(t.repo.Root).ndcg(hits, t.targets()))
	}
	return published, fullPaths
}

func asServed(t trial) []hit { return t.top.hits }

func groupTrials(trials []trial, key func(trial) string) map[string][]trial {
	groups := map[string][]trial{}
	for _, t := range trials {
		groups[key(t)] = append(groups[key(t)], t)
	}
	return groups
}

func printByLanguage(trials []trial) {
	peers := slices.Sorted(maps.Keys(trials[0].repo.Published))
	rows := [][]string{append([]string{"Language", "Queries", "stele-context"}, peers...)}
	add := func(name string, group []trial) {
		ours, _ := ndcgOf(group, asServed)
		row := []string{name, fmt.Sprint(len(group)), fmt.Sprintf("%.3f", ours.value())}
		for _, peer := range peers {
			theirs := repoMeans{}
			for _, t := range group {
				theirs.add(t.repo.Name, t.repo.Published[peer])
			}
			row = append(row, fmt.Sprintf("%.3f", theirs.value()))
		}
		rows = append(rows, row)
	}
	groups := groupTrials(trials, func(t trial) string { return t.repo.Language })
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		add(name, groups[name])
	}
	add("all", trials)
	printSection("NDCG@10 by language, beside published scores", rows)
}

func printByCategory(trials []trial) {
	rows := [][]string{{"Category", "Queries", "stele-context"}}
	groups := groupTrials(trials, func(t trial) string { return t.Category })
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		ours, _ := ndcgOf(groups[name], asServed)
		rows = append(rows, []string{name, fmt.Sprint(len(groups[name])), fmt.Sprintf("%.3f", ours.value())})
	}
	printSection("NDCG@10 by category", rows)
}

func (r *qualityRun) printCrossValidation(trials []trial) error {
	heldOut, err := fitWithoutEachRepository(trials)
	if err != nil {
		return err
	}
	shipped, fitted := shippedWeights(trials), fit(trials)
	rows := [][]string{{"Weights", "NDCG@10", "By full paths", "Target", "Result"}}
	add := func(name string, rank func(trial) []hit, judged bool) {
		published, fullPaths := ndcgOf(trials, rank)
		row := []string{name, published.String(), fullPaths.String(), "", ""}
		if judged {
			row[3], row[4] = fmt.Sprint(ndcgTarget), r.result(published.value() >= ndcgTarget)
		}
		rows = append(rows, row)
	}
	with := func(w weights, t trial) []hit { return w.rank(t.candidates.hits, shipped[sameFile]) }
	add("shipped, as served", asServed, false)
	add("shipped, candidates ranked again", func(t trial) []hit { return with(shipped, t) }, false)
	add("fitted on all", func(t trial) []hit { return with(fitted, t) }, false)
	add("cross-validated by repository", func(t trial) []hit { return with(heldOut[t.repo.Name], t) }, true)
	printSection("NDCG@10 with refitted weights", rows)

	rows = [][]string{{"Feature", "Shipped", "Fitted on all"}}
	for _, name := range slices.Sorted(maps.Keys(fitted)) {
		rows = append(rows, []string{name, fmt.Sprintf("%.2f", shipped[name]), fmt.Sprintf("%.2f", fitted[name])})
	}
	printSection("Weights", append(rows, []string{sameFile, fmt.Sprintf("%.2f", shipped[sameFile]), "not fitted"}))
	return nil
}

func (r *qualityRun) printCodeSearch(trials []trial) error {
	var right harness.Share
	var size, chunks mean
	for _, t := range trials {
		found := byFullPath(t.repo.Root).any(t.shown.hits, t.files())
		right.Count(found)
		size.add(tokens(t.shown.bytes))
		chunks.add(float64(len(t.shown.hits)))
		if !found {
			if err := r.logMiss("code_search", t.repo.Name, t.Query, t.files(), t.shown.hits); err != nil {
				return err
			}
		}
	}
	printSection("code_search", [][]string{
		{"Measure", "stele-context", "Target", "Result"},
		{"returns a right file", right.String(), fmt.Sprintf("%d%%", rightFileTarget), r.result(right.Reaches(rightFileTarget))},
		{"mean tokens", fmt.Sprintf("%.1f", size.value()), fmt.Sprint("at most ", replyTokensTarget), r.result(size.value() <= replyTokensTarget)},
		{"mean chunks", fmt.Sprintf("%.2f", chunks.value()), "", ""},
	})
	return nil
}
