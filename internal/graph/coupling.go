package graph

import (
	"context"
	"maps"
	"slices"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/refs"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
)

// A Coupling is the definitions that two files use of each other.
type Coupling struct {
	File index.File
	// Used are the other file's definitions, and Offered this one's.
	Used, Offered []resolve.Definition
}

// Couplings returns the files that f shares resolved references with, in no fixed order.
func Couplings(ctx context.Context, code *refs.Project, f index.File, keep func(resolve.Definition) bool) ([]*Coupling, error) {
	// A user may be any number of re-exports away, but it must hold one of the names.
	wanted := map[index.FileID]map[string]bool{}
	readings := []refs.Reading{{File: f}}
	for i, s := range code.Symbols(f) {
		name := lang.LastSegment(s.Name)
		for _, user := range code.PossibleUsers(resolve.Definition{File: f, Index: i, Symbol: s}) {
			if wanted[user.ID] == nil && user.ID != f.ID {
				names := map[string]bool{}
				wanted[user.ID] = names
				readings = append(readings, refs.Reading{File: user, Wanted: func(name string) bool { return names[name] }})
			}
			if user.ID != f.ID {
				wanted[user.ID][name] = true
			}
		}
	}
	for i := range readings[1:] {
		readings[i+1].Keep = func(d resolve.Definition) bool { return d.File.ID == f.ID }
	}
	found, err := code.Uses(ctx, readings)
	byFile := map[index.FileID]*Coupling{}
	with := func(other index.File) *Coupling {
		if byFile[other.ID] == nil {
			byFile[other.ID] = &Coupling{File: other}
		}
		return byFile[other.ID]
	}
	for i, targets := range found {
		for _, t := range targets {
			if !keep(t.Definition) {
				continue
			}
			if i == 0 {
				c := with(t.File)
				c.Used = append(c.Used, t.Definition)
			} else {
				c := with(readings[i].File)
				c.Offered = append(c.Offered, t.Definition)
			}
		}
	}
	return slices.Collect(maps.Values(byFile)), err
}

// CoConsumers returns, for each other file that n's dependents also depend on, those dependents.
func (g *Graph) CoConsumers(n Node) map[Node][]Node {
	shared := map[Node][]Node{}
	for _, consumer := range g.In(n) {
		for _, other := range slices.DeleteFunc(slices.Clone(g.Out(consumer)), func(to Node) bool { return to == n }) {
			shared[other] = append(shared[other], consumer)
		}
	}
	return shared
}
