package quality

import (
	"slices"
	"strings"

	"stele-context/bench/harness"
)

// poorMatchNotice is how the product says that the project may have no answer.
const poorMatchNotice = "Nothing matches well"

// warning measures when that notice is given: for a repository's own queries, and for another's.
func (r *qualityRun) warning() error {
	var right, wrong, foreign harness.Share
	err := r.eachRepository("Warning", wholeCheckout, func(p served, repo harness.Repository, queries []labelledQuery) error {
		for _, q := range queries {
			text, _, err := p.Call("code_search", harness.Object{"query": q.Query})
			if err != nil {
				return err
			}
			share := &wrong
			if byFullPath(repo.Root).any(shownChunks(text), q.files()) {
				share = &right
			}
			share.Count(warns(text))
		}
		// Half the list away, for neighbours are often libraries of one kind.
		at := slices.IndexFunc(r.repos, func(other harness.Repository) bool { return other.Name == repo.Name })
		others, err := readLabelledQueries(r.retrieval, r.repos[(at+len(r.repos)/2)%len(r.repos)])
		if err != nil {
			return err
		}
		for _, q := range others {
			text, _, err := p.Call("code_search", harness.Object{"query": q.Query})
			if err != nil {
				return err
			}
			foreign.Count(warns(text))
		}
		return nil
	})
	if err != nil {
		return err
	}
	printSection("The warning of a poor match", [][]string{
		{"Query", "Warned"},
		{"its own repository's, with a right file shown", right.String()},
		{"its own repository's, with none shown", wrong.String()},
		{"another repository's", foreign.String()},
	})
	return nil
}

func warns(reply string) bool {
	return strings.Contains(reply, poorMatchNotice) || strings.Contains(reply, "No chunk holds any word")
}
