package accuracy

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stele-context/bench/harness"
)

// A goal is a share with the percentage it should reach.
type goal struct {
	name    string
	share   harness.Share
	percent float64
}

// judge returns the text of a Result cell, and notes a miss for -strict.
func (r *accuracyRun) judge(goals ...goal) string {
	var missed []string
	for _, g := range goals {
		if !g.share.Reaches(g.percent) {
			missed = append(missed, g.name)
		}
	}
	if len(missed) == 0 {
		return "met"
	}
	r.missedTarget = true
	return "missed: " + strings.Join(missed, ", ")
}

// A miss is one disagreement between the product and an oracle.
type miss struct {
	kind string
	at   site
	// subject names the definition concerned.
	subject string
}

// logMisses adds a line of tab-separated fields for each miss to the -misses file.
func (r *accuracyRun) logMisses(repo harness.Repository, language, oracle string, misses []miss) error {
	sources := map[string][]string{}
	for _, m := range misses {
		if sources[m.at.File] == nil {
			text, err := os.ReadFile(filepath.Join(repo.Dir, m.at.File))
			if err != nil {
				return err
			}
			sources[m.at.File] = strings.Split(string(text), "\n")
		}
		source := "(no such line)"
		if lines := sources[m.at.File]; m.at.Line >= 1 && m.at.Line <= len(lines) {
			source = strings.Join(strings.Fields(lines[m.at.Line-1]), " ")
		}
		_, err := fmt.Fprintf(r.misses, "%s\t%s\t%s/%s:%d\t%s\t%.200s\t%s\n", m.kind, language, repo.Name, m.at.File, m.at.Line, m.subject, source, oracle)
		if err != nil {
			return err
		}
	}
	return nil
}

func setOf[T comparable](items []T) map[T]bool {
	set := map[T]bool{}
	for _, item := range items {
		set[item] = true
	}
	return set
}

func sortedSites(sites map[site]bool) []site {
	return slices.SortedFunc(maps.Keys(sites), func(a, b site) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
}
