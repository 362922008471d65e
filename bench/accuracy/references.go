package accuracy

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"

	"stele-context/bench/harness"
)

// The targets for references, in percent.
const listedTarget, resolvedTarget, rightTarget = 99, 70, 97

// testFile matches tests, whose definitions would fill a sample with things that nothing uses.
var testFile = regexp.MustCompile(`(^|/)(tests?|testdata|__tests__)/|_test\.go$|\.test\.`)

var typeScriptFile = regexp.MustCompile(`\.[cm]?tsx?$`)

// A referenceScore compares the rows of find_references with an oracle's uses.
type referenceScore struct {
	definitions, unjudged   int
	listed, resolved, right harness.Share
}

func (s *referenceScore) add(other referenceScore) {
	s.definitions += other.definitions
	s.unjudged += other.unjudged
	s.listed.Add(other.listed)
	s.resolved.Add(other.resolved)
	s.right.Add(other.right)
}

// references prints a row for each repository, and one for each language, which is judged.
func (r *accuracyRun) references() error {
	rows := [][]string{{"References", "Definitions", "True uses listed", "Of those, resolved", "Resolved rows right", "Unjudged", "Result"}}
	addRow := func(name string, s referenceScore, result string) {
		rows = append(rows, []string{name, fmt.Sprint(s.definitions), s.listed.String(), s.resolved.String(), s.right.String(), fmt.Sprint(s.unjudged), result})
	}
	for _, lang := range r.languages {
		var total referenceScore
		for _, repo := range r.repos {
			if lang.references == nil || repo.Language != lang.name {
				continue
			}
			score, err := r.scoreReferences(repo, lang)
			if err != nil {
				return fmt.Errorf("references in %s: %w", repo.Name, err)
			}
			addRow(repo.Name, score, "")
			total.add(score)
		}
		if total.definitions > 0 {
			addRow(fmt.Sprintf("**%s** (%s)", lang.name, lang.references.name), total, r.judge(
				goal{"listed", total.listed, listedTarget}, goal{"resolved", total.resolved, resolvedTarget}, goal{"right", total.right, rightTarget}))
		}
	}
	r.printTable(rows, "", "", fmt.Sprint(listedTarget, "%"), fmt.Sprint(resolvedTarget, "%"), fmt.Sprint(rightTarget, "%"), "", "")
	return nil
}

func (r *accuracyRun) scoreReferences(repo harness.Repository, lang language) (score referenceScore, err error) {
	declarations, _, err := r.declarations(repo, lang)
	if err != nil {
		return score, err
	}
	q := question{Language: lang.name, Root: repo.Root, Targets: sampleTargets(declarations, r.sample, r.seed)}
	if q.Files, err = repo.Files(".", lang.extensions); err != nil {
		return score, err
	}
	truth, err := lang.references.askCached(r.In(repo), repo, q, r.cache)
	if err != nil {
		return score, err
	}
	c, err := r.In(repo).Serve()
	if err != nil {
		return score, err
	}
	defer c.Close()
	analysed := setOf(truth.Files)
	var misses []miss
	for i, t := range q.Targets {
		if !analysed[t.File] {
			continue
		}
		listed, err := findReferences(c, t)
		if err != nil {
			// A refusal costs the product every use of that definition.
			harness.Status("%v", err)
			misses = append(misses, miss{"refused", site{t.File, t.Lines[0]}, t.Name})
		}
		misses = append(misses, score.compare(t, listed, setOf(truth.Uses[i]), setOf(truth.Unknown[i]), analysed)...)
	}
	if score.definitions == 0 {
		return score, fmt.Errorf("%s analysed no definition under %s", lang.references.name, repo.Root)
	}
	return score, r.logMisses(repo, lang.name, lang.references.name, misses)
}

// compare scores one definition. listed says of each line the product gave whether it is resolved.
func (s *referenceScore) compare(t target, listed, uses, unknown map[site]bool, analysed map[string]bool) []miss {
	var misses []miss
	note := func(kind string, at site) {
		misses = append(misses, miss{kind, at, fmt.Sprintf("%s %s:%d", t.Name, t.File, t.Lines[0])})
	}
	s.definitions++
	for _, at := range sortedSites(uses) {
		resolved, found := listed[at]
		if s.listed.Count(found); !found {
			note("unlisted", at)
		} else if s.resolved.Count(resolved); !resolved {
			note("name_only", at)
		}
	}
	for _, at := range sortedSites(listed) {
		switch {
		case !listed[at]:
		case !uses[at] && (unknown[at] || !analysed[at.File]):
			s.unjudged++
			note("unjudged", at)
		default:
			if s.right.Count(uses[at]); !uses[at] {
				note("wrong", at)
			}
		}
	}
	return misses
}

// sampleTargets draws up to n definitions from outside the tests. Declarations of one name in one
// scope are one definition.
func sampleTargets(declarations []declaration, n int, seed uint64) []target {
	var targets []target
	place := map[[3]string]int{}
	for _, d := range declarations {
		// TypeScript's constructors and bare default exports have no name for an identifier to spell.
		nameless := typeScriptFile.MatchString(d.File) && (d.Name == "constructor" || d.Name == "default" && d.Scope == "")
		if d.Optional || nameless || testFile.MatchString(d.File) {
			continue
		}
		key := [3]string{d.File, d.Scope, d.Name}
		if _, seen := place[key]; !seen {
			place[key], targets = len(targets), append(targets, target{File: d.File, Name: d.Name})
		}
		targets[place[key]].Lines = append(targets[place[key]].Lines, d.Line)
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(targets), func(i, j int) { targets[i], targets[j] = targets[j], targets[i] })
	return targets[:min(n, len(targets))]
}

// findReferences returns the lines that the product lists, with true for those it calls resolved.
func findReferences(c *harness.Client, t target) (map[site]bool, error) {
	type page struct{ References []harness.SymbolRow }
	pages, err := harness.CallPages[page](c, "find_references", harness.Object{"symbol": t.Name, "document_path": t.File, "line": t.Lines[0], "named_in": false})
	listed := map[site]bool{}
	for _, p := range pages {
		for _, row := range p.References {
			at := site{row.File, row.Line}
			listed[at] = listed[at] || row.Confidence == "resolved"
		}
	}
	return listed, err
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
