package graph

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"stele-context/internal/sys/order"
)

// A Boundary forbids the files that match From to use those that match To.
type Boundary struct {
	Name, From, To, Reason string
	// Line is where the rule starts in its file.
	Line int
}

// A Violation is one import, or one use of a file without an import, that crosses a boundary.
type Violation struct {
	Rule   *Boundary
	Source Node
	// Targets has several files when the import names a package.
	Targets []Node
	Link
}

// globToRegexp works on a quoted glob. Brackets and braces stay literal, as in app/[id]/page.tsx.
var globToRegexp = strings.NewReplacer(`\*\*/`, `(?:.*/)?`, `\*\*`, `.*`, `\*`, `[^/]*`, `\?`, `[^/]`)

// Matching returns the files whose whole path fits a boundary's glob, in order.
func (g *Graph) Matching(glob string) (nodes []Node) {
	glob = path.Clean("/" + strings.ReplaceAll(glob, `\`, "/"))[1:]
	pattern := regexp.MustCompile(`(?s)^` + globToRegexp.Replace(regexp.QuoteMeta(glob)) + `$`)
	for n := range Node(g.Len()) {
		if pattern.MatchString(g.Path(n)) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// Violations returns what breaks the rules, by source and then target.
func (g *Graph) Violations(rules []Boundary) (all []Violation) {
	for i := range rules {
		forbidden := g.Matching(rules[i].To)
		for _, source := range g.Matching(rules[i].From) {
			all = append(all, g.crossings(&rules[i], source, forbidden)...)
		}
	}
	order.Stable(all, func(a, b Violation) int {
		return cmp.Or(cmp.Compare(a.Source, b.Source), cmp.Compare(a.Targets[0], b.Targets[0]), cmp.Compare(a.Line, b.Line))
	})
	return all
}

// crossings gives a violation for each line to fix, however many files that line brings in.
func (g *Graph) crossings(rule *Boundary, source Node, forbidden []Node) (found []Violation) {
	position := map[Link]int{}
	for _, target := range g.Out(source) {
		if _, ok := slices.BinarySearch(forbidden, target); !ok {
			continue
		}
		for i, link := range g.Links(source, target) {
			if link.Implicit && i > 0 {
				continue
			}
			at, ok := position[link]
			if !ok {
				at, position[link] = len(found), len(found)
				found = append(found, Violation{Rule: rule, Source: source, Link: link})
			}
			if !slices.Contains(found[at].Targets, target) {
				found[at].Targets = append(found[at].Targets, target)
			}
		}
	}
	return found
}
