package graph

import (
	"context"
	"slices"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/xref"
	"stele-context/internal/index"
)

// maxFollowed bounds how many definitions' users one trace looks up.
const maxFollowed = 400

// A Reach is a definition that a change reaches, or the top level of a file if its Index is -1.
type Reach struct {
	xref.Definition
	// At is the line that makes the connection, Depth the length of the chain, and From the link before.
	At, Depth int
	From      *Reach
	// Removed marks an origin that no longer exists. It has a name and nothing else.
	Removed bool
}

// A Trace follows a change from definition to definition.
type Trace struct {
	Code     *xref.Project
	MaxDepth int
	// Follows picks the definitions to go on from.
	Follows func(xref.Definition) bool

	// Reached has what resolved references lead to, nearest first. Guessed has the uses that match by
	// name only, which are not followed.
	Reached, Guessed []*Reach
	// Unfollowed counts the definitions that the limit left out.
	Unfollowed int
	// Mentions are those of the first origin.
	Mentions []xref.Mention

	seen, guessed map[place]bool
	followed      int
}

type place struct {
	file  index.FileID
	index int
}

func placeOf(d xref.Definition) place { return place{d.File.ID, d.Index} }

// Dependents traces what uses the origins.
func (t *Trace) Dependents(ctx context.Context, origins []*Reach) error {
	return t.spread(origins, func(from *Reach) ([]*Reach, error) { return t.users(ctx, from) })
}

// Dependencies traces what the origins use.
func (t *Trace) Dependencies(ctx context.Context, origins []*Reach) error {
	return t.spread(origins, func(from *Reach) (next []*Reach, err error) {
		if from.Removed {
			return nil, nil
		}
		uses, err := t.Code.Uses(ctx, []xref.Reading{{File: from.File, First: from.Head, Last: from.End}})
		for _, u := range slices.Concat(uses...) {
			if t.Follows(u.Target) {
				next = append(next, &Reach{Definition: u.Target, At: u.Target.Line})
			}
		}
		return next, err
	})
}

func (t *Trace) spread(origins []*Reach, next func(*Reach) ([]*Reach, error)) error {
	t.seen, t.guessed = map[place]bool{}, map[place]bool{}
	for _, o := range origins {
		if !o.Removed {
			t.seen[placeOf(o.Definition)] = true
		}
	}
	for queue := slices.Clone(origins); len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		if from.Depth == t.MaxDepth || from.Index < 0 || from.Depth > 0 && !t.Follows(from.Definition) {
			continue
		}
		if t.followed++; t.followed > maxFollowed {
			t.Unfollowed++
			continue
		}
		found, err := next(from)
		if err != nil {
			return err
		}
		for _, r := range found {
			if at := placeOf(r.Definition); !t.seen[at] {
				t.seen[at], r.Depth, r.From = true, from.Depth+1, from
				t.Reached, queue = append(t.Reached, r), append(queue, r)
			}
		}
	}
	t.Guessed = slices.DeleteFunc(t.Guessed, func(r *Reach) bool { return t.seen[placeOf(r.Definition)] })
	return nil
}

func (t *Trace) users(ctx context.Context, from *Reach) (users []*Reach, err error) {
	q := xref.Query{Name: from.Name}
	if !from.Removed {
		q = t.Code.UsersOf(from.Definition)
	}
	usage, err := t.Code.References(ctx, q)
	if t.followed == 1 {
		t.Mentions = usage.Mentions
	}
	outlines := map[index.FileID][]lang.Symbol{}
	for _, ref := range usage.References {
		if outlines[ref.File.ID] == nil {
			outlines[ref.File.ID] = ref.File.Outline().Symbols
		}
		r := &Reach{Definition: Unit(ref.File, outlines[ref.File.ID], ref.Scope.Index), At: ref.Line}
		switch at := placeOf(r.Definition); {
		case ref.Resolved:
			users = append(users, r)
		case !t.guessed[at]:
			t.guessed[at], r.Depth, r.From = true, from.Depth+1, from
			t.Guessed = append(t.Guessed, r)
		}
	}
	return users, err
}

// Unit returns the definition that other code knows a symbol by: for a local one, the function
// around it. An index of -1 stands for the file's top level.
func Unit(f index.File, symbols []lang.Symbol, n int) xref.Definition {
	for outer := n; outer >= 0; outer = symbols[outer].Parent {
		if symbols[outer].Kind.Callable() {
			n = outer
		}
	}
	if n < 0 || symbols[n].Kind == lang.Impl {
		return xref.Definition{File: f, Index: -1}
	}
	return xref.Definition{File: f, Index: n, Symbol: symbols[n]}
}

// Within returns the definitions that a change to some lines of a file changes: the innermost
// around each line. If last is before first, the change is the gap between them.
func Within(f index.File, first, last int) (defs []xref.Definition) {
	symbols := f.Outline().Symbols
	owner := make([]int, f.Lines()+2)
	for i, s := range symbols {
		for line := max(s.Start, min(first, last)); line <= min(s.End, max(first, last)); line++ {
			// A gap changes only what lies on both sides of it.
			if first <= last || s.Start <= last && first <= s.End {
				owner[line] = i + 1
			}
		}
	}
	seen := map[int]bool{-1: true}
	for _, n := range owner {
		if d := Unit(f, symbols, n-1); !seen[d.Index] {
			seen[d.Index], defs = true, append(defs, d)
		}
	}
	return defs
}
