package quality

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"

	"stele-context/bench/harness"
)

// A condition is one way of putting the labelled queries.
type condition struct {
	name  string
	ndcg  repoMeans
	right harness.Share
	size  mean
}

// robustness asks the labelled queries with a typo, and of the whole checkout.
func (r *qualityRun) robustness() error {
	plain := &condition{name: "root alone", ndcg: repoMeans{}}
	mistyped := &condition{name: "root alone, one typo", ndcg: repoMeans{}}
	whole := &condition{name: "whole checkout", ndcg: repoMeans{}}
	random := rand.New(rand.NewPCG(r.seed, 0))
	err := r.eachRoot("Robustness", func(p served, repo harness.Repository, queries []labelledQuery) error {
		if err := r.askUnder(plain, p, repo, queries); err != nil {
			return err
		}
		typed := slices.Clone(queries)
		for i := range typed {
			typed[i].Query = withTypo(typed[i].Query, random)
		}
		return r.askUnder(mistyped, p, repo, typed)
	})
	if err != nil {
		return err
	}
	for _, repo := range r.repos {
		harness.Status("Whole checkout: %s", repo.Name)
		queries, err := readLabelledQueries(r.retrieval, repo)
		if err != nil {
			return err
		}
		repo.Root = "."
		if err := withProject(*r.Sandbox, repo.Dir, func(p served) error { return r.askUnder(whole, p, repo, queries) }); err != nil {
			return err
		}
	}
	rows := [][]string{{"Condition", "NDCG@10 by full paths", "code_search returns a right file", "Its tokens"}}
	for _, c := range []*condition{plain, whole, mistyped} {
		rows = append(rows, []string{c.name, c.ndcg.String(), c.right.String(), fmt.Sprintf("%.0f", c.size.value())})
	}
	printSection("Robustness", rows)
	return nil
}

func (r *qualityRun) askUnder(c *condition, p served, repo harness.Repository, queries []labelledQuery) error {
	covers := byFullPath(repo.Root)
	for _, q := range queries {
		top, err := searchCode(p.Client, q.Query)
		if err != nil {
			return err
		}
		shown, err := codeSearch(p.Client, q.Query)
		if err != nil {
			return err
		}
		found := covers.any(shown.hits, q.files())
		c.ndcg.add(repo.Name, covers.ndcg(top.hits, q.targets()))
		c.right.Count(found)
		c.size.add(tokens(shown.bytes))
		if !found {
			if err := r.logMiss(c.name, repo.Name, q.Query, q.files(), shown.hits); err != nil {
				return err
			}
		}
	}
	return nil
}

var typableWord = regexp.MustCompile(`[A-Za-z]{3,}`)

// withTypo drops, doubles, replaces or swaps a letter of the longest word, never its first.
func withTypo(query string, random *rand.Rand) string {
	words := typableWord.FindAllStringIndex(query, -1)
	if words == nil {
		return query
	}
	longest := slices.MaxFunc(words, func(a, b []int) int { return (a[1] - a[0]) - (b[1] - b[0]) })
	for {
		at := longest[0] + 1 + random.IntN(longest[1]-longest[0]-2)
		letter, next := query[at:at+1], query[at+1:at+2]
		slips := []string{next, letter + letter + next, string(rune('a'+random.IntN(26))) + next, next + letter}
		if typed := query[:at] + slips[random.IntN(len(slips))] + query[at+2:]; typed != query {
			return typed
		}
	}
}
