package graph

import (
	"context"
	"fmt"
	"slices"

	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/refs"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
	"stele-context/internal/text/plural"
)

// A Break is a line that a change certainly breaks.
type Break struct {
	File index.File
	Line int
	Why  string
}

// Breaks returns the uses of removed definitions, the calls that fitted a function and no longer do,
// and the members that no longer fit what they implement.
func Breaks(ctx context.Context, code *refs.Project, origins []*Reach) (breaks []Break, err error) {
	r := code.Resolver()
	var changed []*Reach
	var queries []refs.Query
	for _, o := range origins {
		q := refs.Query{Name: o.Name, Callers: true, EveryLine: true}
		switch {
		case o.Removed:
			q.Gone = &o.Symbol
			breaks = append(breaks, orphans(code, o, origins)...)
		case o.Added:
			for _, t := range r.Lacking(o.Definition) {
				breaks = append(breaks, Break{t.File, t.Line, "does not implement " + o.QualifiedName()})
			}
			continue
		case o.Was == nil || sameParams(*o.Was, r.Detail(o.Definition)):
			continue
		default:
			q.Targets = []resolve.Definition{o.Definition}
			for _, d := range r.Misfits(o.Definition, *o.Was) {
				breaks = append(breaks, Break{d.File, d.Line, "no longer has the signature of " + o.QualifiedName()})
			}
		}
		changed, queries = append(changed, o), append(queries, q)
	}
	usages, err := code.ReferencesOfEach(ctx, queries)
	for i, usage := range usages {
		o := changed[i]
		for _, ref := range usage.References {
			if o.Removed && ref.Resolved {
				breaks = append(breaks, Break{ref.File, ref.Line, o.QualifiedName() + " is gone"})
			}
			// Where overloads exist, a call that fits none is not resolved, and is listed only if its receiver is known.
			isCall := ref.Role == refs.Call && ref.Through == resolve.Same && (ref.Resolved || ref.File.Language().Rules.Overloads)
			if now := r.Detail; !o.Removed && isCall && o.Was.Takes(ref.Arguments) && !now(o.Definition).Takes(ref.Arguments) {
				breaks = append(breaks, Break{ref.File, ref.Line, o.QualifiedName() + " now takes " + arity(now(o.Definition))})
			}
		}
	}
	return breaks, err
}

// orphans returns the implementations of a removed method, which a rename must follow.
func orphans(code *refs.Project, gone *Reach, origins []*Reach) (breaks []Break) {
	isRenamed := slices.ContainsFunc(origins, func(o *Reach) bool { return o.Added && o.Owner == gone.Owner && o.Kind == gone.Kind })
	if gone.Owner == "" || !gone.Kind.Callable() || !isRenamed {
		return nil
	}
	for _, owner := range code.Lookup(gone.Owner) {
		if owner.Kind != lang.Interface && owner.Kind != lang.Trait {
			continue
		}
		subtypes, _ := code.Resolver().Implementers(owner, code.Resolver().Steps+refs.Budget)
		for _, t := range subtypes {
			for _, d := range code.Resolver().Members(t, gone.Name) {
				breaks = append(breaks, Break{d.File, d.Line, "implements " + gone.QualifiedName() + ", which is gone"})
			}
		}
	}
	return breaks
}

func sameParams(a, b facts.Detail) bool {
	return a.Params.Len == b.Params.Len && a.Required == b.Required && a.Shape == b.Shape && (a.Flags^b.Flags)&facts.Variadic == 0
}

func arity(d facts.Detail) string {
	switch {
	case d.Flags&facts.Variadic != 0:
		return "at least " + plural.Count(int(d.Required), "argument", "arguments")
	case d.Required < d.Params.Len:
		return fmt.Sprintf("%d to %d arguments", d.Required, d.Params.Len)
	}
	return plural.Count(int(d.Required), "argument", "arguments")
}
