package graph

import (
	"context"
	"math"
	"slices"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/refs"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
	"stele-context/internal/text/terms"
)

// A Tie is the definitions that two files use of each other.
type Tie struct {
	Node Node
	// Used are the other file's definitions, and Offered this one's.
	Used, Offered []resolve.Definition
}

// Ties returns the files that n is tied to by resolved references, in no fixed order.
func (g *Graph) Ties(ctx context.Context, code *refs.Project, n Node, keep func(resolve.Definition) bool) ([]*Tie, error) {
	f := g.files[n]
	names, holders := map[string]bool{}, make([]bool, g.view.FileIDs)
	for _, s := range f.Outline().Symbols {
		name := lang.LastSegment(s.Name)
		names[name] = true
		g.view.FilesWithWord(string(terms.AppendFold(nil, []byte(name))), func(id index.FileID, _ index.Hit) { holders[id] = true })
	}
	// A user may be any number of re-exports away, but it must hold one of the names.
	readings := []refs.Reading{{File: f}}
	for _, step := range g.Walk(n, math.MaxInt, g.In) {
		if user := g.files[step.Node]; holders[user.ID] {
			readings = append(readings, refs.Reading{File: user, Wanted: func(name string) bool { return names[name] }})
		}
	}
	found, err := code.Uses(ctx, readings)

	var ties []*Tie
	byFile := map[index.FileID]*Tie{}
	tieWith := func(other index.File) *Tie {
		if byFile[other.ID] == nil {
			byFile[other.ID] = &Tie{Node: g.nodes[other.Path()]}
			ties = append(ties, byFile[other.ID])
		}
		return byFile[other.ID]
	}
	for i, uses := range found {
		for _, u := range uses {
			if i == 0 && keep(u.Definition) {
				tie := tieWith(u.File)
				tie.Used = append(tie.Used, u.Definition)
			} else if i > 0 && u.File.ID == f.ID && keep(u.Definition) {
				tie := tieWith(readings[i].File)
				tie.Offered = append(tie.Offered, u.Definition)
			}
		}
	}
	return ties, err
}

// CoConsumers returns, for each other file that n's dependents also depend on, those dependents.
func (g *Graph) CoConsumers(n Node) map[Node][]Node {
	shared := map[Node][]Node{}
	for _, consumer := range g.in[n] {
		for _, other := range slices.DeleteFunc(slices.Clone(g.out[consumer]), func(to Node) bool { return to == n }) {
			shared[other] = append(shared[other], consumer)
		}
	}
	return shared
}
