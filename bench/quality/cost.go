package quality

import (
	"fmt"
	"path"
	"slices"

	"stele-context/bench/harness"
)

// A spend is the bytes that an agent read for one query, and whether it reached a right file.
type spend struct {
	bytes int64
	found bool
}

// grepAgents are the ways of using ripgrep that are measured.
var grepAgents = []grepAgent{
	{"ripgrep, most matches first, whole files", byMatches, wholeFile, wholeFile},
	{"ripgrep, rarest words first, whole files", byRareWords, wholeFile, wholeFile},
	{"ripgrep, rarest words first, matching lines", byRareWords, matchingLines, matchingLines},
	{"ripgrep, rarest words first, one line of the right file", byRareWords, matchingLines, firstLine},
}

// cost counts the tokens that an agent reads until it sees a right file.
func (r *qualityRun) cost() error {
	var ours []spend
	theirs := make([][]spend, len(grepAgents))
	err := r.eachRepository("Cost", rootAlone, func(p served, repo harness.Repository, queries []labelledQuery) error {
		covers := byFullPath(repo.Root)
		for _, q := range queries {
			right := func(hits ...hit) bool { return covers.any(hits, q.files()) }
			s, err := ourSpend(p.Client, q.Query, right)
			if err != nil {
				return err
			}
			ours = append(ours, s)
			files, err := grep(p.folder, grepWords(q.Query), extensionsOf(q.files()))
			if err != nil {
				return err
			}
			for i, agent := range grepAgents {
				theirs[i] = append(theirs[i], agent.spend(files, right))
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	rows := [][]string{
		{"Agent", "Reaches a right file", "Median tokens", "Mean tokens", "Costs less than ours"},
		append(costRow("code_search, then search", ours), ""),
	}
	for i, agent := range grepAgents {
		var cheaper harness.Share
		for query, s := range theirs[i] {
			cheaper.Count(s.found && (!ours[query].found || s.bytes < ours[query].bytes))
		}
		rows = append(rows, append(costRow(agent.name, theirs[i]), cheaper.String()))
	}
	printSection("Tokens read until the first right file", rows)
	return nil
}

func ourSpend(c *harness.Client, query string, right func(...hit) bool) (spend, error) {
	shown, err := codeSearch(c, query)
	if err != nil || right(shown.hits...) {
		return spend{int64(shown.bytes), true}, err
	}
	list, err := searchCode(c, query)
	return spend{int64(shown.bytes + list.bytes), right(list.hits...)}, err
}

func extensionsOf(files []span) []string {
	var extensions []string
	for _, f := range files {
		extensions = append(extensions, path.Ext(f.Path))
	}
	return slices.Compact(extensions)
}

func costRow(name string, spends []spend) []string {
	var found harness.Share
	var size mean
	var bytes []int64
	for _, s := range spends {
		found.Count(s.found)
		size.add(tokens(int(s.bytes)))
		bytes = append(bytes, s.bytes)
	}
	return []string{name, found.String(), fmt.Sprintf("%.0f", tokens(int(harness.Median(bytes)))), fmt.Sprintf("%.0f", size.value())}
}
