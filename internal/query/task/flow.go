package task

import (
	"cmp"
	"slices"

	"stele-context/internal/graph/refs"
)

// The graph is followed from this many named definitions, and then from as many that those use.
const mostSources = 6

// follow passes the weight of named definitions on to what they use. A report names the public
// function, and the fault is often a layer below it.
func (c *clues) follow() {
	c.spread(calledByNamed, func(x *Features) float32 { return x[named] + x[namedInProse] + x[namedWithOwner] + x[traceRank]/2 })
	c.spread(twoCallsAway, func(x *Features) float32 { return x[calledByNamed] })
	// The factors bring a strong flow to about 1.
	for _, x := range c.files {
		x[calledByNamed], x[twoCallsAway] = log1p(4*x[calledByNamed]), 0
	}
	for _, p := range c.definitions {
		p.Features[calledByNamed], p.Features[twoCallsAway] = log1p(4*p.Features[calledByNamed]), log1p(20*p.Features[twoCallsAway])
	}
}

func (c *clues) spread(to Feature, weight func(*Features) float32) {
	sources := slices.DeleteFunc(slices.Clone(c.definitions), func(p *Place) bool { return weight(&p.Features) == 0 })
	slices.SortStableFunc(sources, func(a, b *Place) int { return cmp.Compare(weight(&b.Features), weight(&a.Features)) })
	for _, source := range sources[:min(len(sources), mostSources)] {
		worth := weight(&source.Features)
		used := c.usedBy(source.Definition)
		for _, name := range used.called {
			c.calledNames[name] += worth
		}
		targets := slices.DeleteFunc(slices.Clone(used.targets), func(t refs.Target) bool { return !c.wanted(t.File) })
		for _, d := range targets {
			// What everyone uses says little about this caller.
			flow := worth / sqrt(float32(len(targets))) / sqrt(sqrt(float32(max(1, c.word(d.Name).holders))))
			p := c.definition(d.Definition)
			if p.Features[to] += flow; p.Caller == nil {
				p.Caller = &source.Definition
			}
			if d.File.ID != source.File.ID {
				c.file(d.File)[to] += flow
			}
		}
	}
}
