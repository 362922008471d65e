package quality

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"stele-context/bench/harness"
)

const (
	ndcgTarget        = 0.89
	rightFileTarget   = 90
	replyTokensTarget = 500
)

// An outcome is a labelled query with the answers of search and code_search.
type outcome struct {
	labelledQuery
	repo       harness.Repository
	top, shown answer
}

func (o outcome) showsRightFile() bool { return byFullPath(o.repo.Root).any(o.shown.hits, o.files()) }

// askLabelled asks every labelled query, as reword puts it, and logs the misses under a name.
func (r *qualityRun) askLabelled(name string, scope scope, reword func(string) string) (outcomes []outcome, err error) {
	err = r.eachRepository("Retrieval", scope, func(p served, repo harness.Repository, queries []labelledQuery) (err error) {
		for _, q := range queries {
			q.Query = reword(q.Query)
			o := outcome{labelledQuery: q, repo: repo}
			if o.top, err = searchCode(p.Client, q.Query); err != nil {
				return err
			}
			if o.shown, err = codeSearch(p.Client, q.Query); err != nil {
				return err
			}
			outcomes = append(outcomes, o)
			if err := r.logMisses(name, o); err != nil {
				return err
			}
		}
		return nil
	})
	return outcomes, err
}

func (r *qualityRun) logMisses(name string, o outcome) error {
	if score := byFullPath(o.repo.Root).ndcg(o.top.hits, o.targets()); score < 1 {
		if err := r.logMiss(fmt.Sprintf("%s: ndcg %.2f", name, score), o.repo.Name, o.Query, o.targets(), o.top.hits); err != nil {
			return err
		}
	}
	if o.showsRightFile() {
		return nil
	}
	return r.logMiss(name+": code_search", o.repo.Name, o.Query, o.files(), o.shown.hits)
}

// retrievalQuality asks the labelled queries of each whole checkout, and of its root alone.
func (r *qualityRun) retrievalQuality() error {
	asIs := func(query string) string { return query }
	whole, err := r.askLabelled(string(wholeCheckout), wholeCheckout, asIs)
	if err != nil {
		return err
	}
	root, err := r.askLabelled(string(rootAlone), rootAlone, asIs)
	if err != nil {
		return err
	}
	printSection("Labelled queries", [][]string{outcomeHeader, r.outcomeRow(string(wholeCheckout), whole), r.outcomeRow(string(rootAlone), root)})
	printGroups("Language", whole, root, func(o outcome) string { return o.repo.Language })
	printGroups("Category", whole, root, func(o outcome) string { return o.Category })
	printPeers(root)
	return nil
}

var outcomeHeader = []string{
	"Condition", fmt.Sprintf("NDCG@10 (target %v)", ndcgTarget), fmt.Sprintf("code_search shows a right file (%d%%)", rightFileTarget),
	fmt.Sprintf("Its tokens (%d)", replyTokensTarget), "Result",
}

// measures returns the cells of a row up to its result, and whether they meet the targets.
func measures(name string, outcomes []outcome) (cells []string, met bool) {
	var right harness.Share
	var size mean
	for _, o := range outcomes {
		right.Count(o.showsRightFile())
		size.add(tokens(o.shown.bytes))
	}
	ndcg := ndcgOf(outcomes)
	return []string{name, ndcg.String(), right.String(), fmt.Sprintf("%.0f", size.value())},
		ndcg.value() >= ndcgTarget && right.Reaches(rightFileTarget) && size.value() <= replyTokensTarget
}

func (r *qualityRun) outcomeRow(name string, outcomes []outcome) []string {
	cells, met := measures(name, outcomes)
	return append(cells, r.result(met))
}

func ndcgOf(outcomes []outcome) repoMeans {
	means := repoMeans{}
	for _, o := range outcomes {
		means.add(o.repo.Name, byFullPath(o.repo.Root).ndcg(o.top.hits, o.targets()))
	}
	return means
}

// groupBy puts items with the same key together, in the order that the keys first appear.
func groupBy[T any](items []T, key func(T) string) (groups [][]T) {
	at := map[string]int{}
	for _, item := range items {
		i, ok := at[key(item)]
		if !ok {
			i, at[key(item)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

func printGroups(by string, whole, root []outcome, key func(outcome) string) {
	var rows [][]string
	inRoot := groupBy(root, key)
	for i, group := range groupBy(whole, key) {
		rows = append(rows, []string{
			key(group[0]), fmt.Sprint(len(group)), fmt.Sprintf("%.3f", ndcgOf(group).value()), fmt.Sprintf("%.3f", ndcgOf(inRoot[i]).value()),
		})
	}
	slices.SortFunc(rows, func(a, b []string) int { return cmp.Compare(a[0], b[0]) })
	printSection("NDCG@10 by "+by, slices.Insert(rows, 0, []string{by, "Queries", "Whole checkout", "Root alone"}))
}

// printPeers scores root alone by the rule that the peers' figures were published under.
func printPeers(root []outcome) {
	ours := repoMeans{}
	for _, o := range root {
		ours.add(o.repo.Name, coverRule(bySuffix).ndcg(o.top.hits, o.targets()))
	}
	rows := [][]string{{"System", "NDCG@10"}, {"stele-context", ours.String()}}
	for _, peer := range slices.Sorted(maps.Keys(root[0].repo.Published)) {
		theirs := repoMeans{}
		for _, o := range root {
			theirs.add(o.repo.Name, o.repo.Published[peer])
		}
		rows = append(rows, []string{peer, theirs.String()})
	}
	printSection("Root alone, beside published scores", rows)
}
