package quality

import (
	"math/rand/v2"
	"regexp"
	"slices"
)

// robustness asks the labelled queries with a typo.
func (r *qualityRun) robustness() error {
	const name = "whole checkout, one typo"
	random := rand.New(rand.NewPCG(r.seed, 0))
	outcomes, err := r.askLabelled(name, wholeCheckout, func(query string) string { return withTypo(query, random) })
	if err != nil {
		return err
	}
	cells, _ := measures(name, outcomes)
	printSection("Robustness", [][]string{{"Condition", "NDCG@10", "code_search shows a right file", "Its tokens"}, cells})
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
