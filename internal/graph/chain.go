package graph

import (
	"context"
	"slices"

	"stele-context/internal/graph/refs"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
)

// maxChained bounds how many definitions one search for a chain of calls reads.
const maxChained = 20_000

// A ChainStep is one definition in a chain of calls.
type ChainStep struct {
	resolve.Definition
	// At is the line of the step before that leads here.
	At int
	// Through is the interface's or base class's method that the line names, if it is not this one,
	// and Choices counts that method's implementations.
	Through *resolve.Definition
	Choices int
	// Guessed says that only the name ties the line to it.
	Guessed bool
	// Via names the request, if the line calls it over HTTP.
	Via string

	before *ChainStep
}

// Chain returns a shortest chain of calls from one of some definitions to one of others, or nil, and
// how many definitions it read. It takes steps that match by name alone only where no chain is
// without them. A function that is passed as a value counts as called.
func Chain(ctx context.Context, code *refs.Project, from, to []resolve.Definition, passes func(index.File) bool) (chain []*ChainStep, read int, err error) {
	// Handlers that are written in place share a key, so their lines count too.
	type place struct {
		resolve.Key
		line int
	}
	seen := map[place]bool{}
	var queue, guesses []*ChainStep
	for _, d := range from {
		queue = append(queue, &ChainStep{Definition: d})
	}
	for read < maxChained && ctx.Err() == nil && len(queue)+len(guesses) > 0 {
		if len(queue) == 0 {
			queue, guesses = guesses, nil
		}
		step := queue[0]
		if queue = queue[1:]; seen[place{step.Key(), step.Line}] {
			continue
		}
		seen[place{step.Key(), step.Line}] = true
		if step.before != nil && slices.ContainsFunc(to, step.isIn) {
			for ; step != nil; step = step.before {
				chain = append(chain, step)
			}
			slices.Reverse(chain)
			return chain, read, nil
		}
		if step.before != nil && (!passes(step.File) || !step.Kind.Callable()) {
			continue
		}
		read++
		sure, unsure := step.next(code)
		queue, guesses = append(queue, sure...), append(guesses, unsure...)
	}
	return nil, read, ctx.Err()
}

// isIn reports whether the step is a definition, or lies in the type or the file that is one.
func (s *ChainStep) isIn(d resolve.Definition) bool {
	return s.Is(d) && s.Line == d.Line || s.File.ID == d.File.ID && !d.Kind.Callable() && d.Head <= s.Line && s.Line <= d.End
}

func (s *ChainStep) next(code *refs.Project) (sure, unsure []*ChainStep) {
	add := func(d resolve.Definition, line int) {
		sure = append(sure, &ChainStep{Definition: d, At: line, before: s})
		overriders := code.Overriders(d)
		for _, overrider := range overriders {
			sure = append(sure, &ChainStep{Definition: overrider, At: line, Through: &d, Choices: len(overriders), before: s})
		}
	}
	for _, target := range refs.Read(code.Resolver(), refs.Reading{File: s.File, First: s.Head, Last: s.End}) {
		for _, d := range code.Bodies(target.Definition) {
			add(d, target.At)
		}
	}
	// A name that many define says too little.
	const fewNamesakes = 8
	for _, callee := range code.Callees(s.Definition) {
		if callee.Via != "" {
			sure = append(sure, &ChainStep{Definition: callee.Candidates[0], At: callee.Line, Guessed: !callee.Resolved, Via: callee.Via, before: s})
		}
		if len(callee.Candidates) > 0 {
			continue
		}
		if named := code.Lookup(callee.Name); len(named) <= fewNamesakes {
			for _, d := range named {
				unsure = append(unsure, &ChainStep{Definition: d, At: callee.Line, Guessed: true, before: s})
			}
		}
	}
	return sure, unsure
}
