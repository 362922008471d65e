package resolve

import (
	"slices"
	"strings"

	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/imports"
	"stele-context/internal/index"
)

// declaredByText picks among the definitions of a name in a language with a preprocessor, where it is
// what the file and its headers make it. A project may hold several programs, each with a foo of its own.
func (r *Resolver) declaredByText(from *unit, defs []def, space facts.Space) result {
	defs = keep(defs, func(d def) bool {
		return fits(space, d) && !needsTag(from.rules, space, d) &&
			(d.unit == from || !d.is(facts.Private) || slices.Contains(r.includes(from.file), d.unit.file))
	})
	if !from.rules.Overloads {
		defs = prefer(defs, func(d def) bool { return d.unit == from && d.is(facts.Private) })
	}
	// A macro beside a function stands in for it where the function is configured out.
	defs = prefer(defs, func(d def) bool { return d.kind() != lang.Macro || !slices.ContainsFunc(defs, isCallable) })
	if !r.hasRivals(defs) {
		res := r.meaningOf(defs, space, nil, nil)
		// Without tags, a class and an alias of one name are variants for two platforms.
		if len(defs) > 1 && !slices.ContainsFunc(defs, func(d def) bool { return !d.kind().IsType() || d.unit.rules.Tags }) {
			res.defs = defs
		}
		return res
	}
	included := r.included(from)
	seen := keep(defs, func(d def) bool { return included[d.unit.file.ID] })
	if len(seen) == 0 {
		res := r.meaningOf(nearest(defs, from), space, nil, nil)
		return result{defs: defs, value: res.value, certainty: Ambiguous}
	}
	// A prototype leads to the bodies in other files.
	defs = keep(defs, func(d def) bool {
		same := keep(seen, func(other def) bool { return r.isSame(other, d) })
		return included[d.unit.file.ID] || len(same) > 0 && !slices.ContainsFunc(same, isBody)
	})
	return r.meaningOf(nearest(defs, from), space, nil, nil)
}

// needsTag reports whether a name would have to follow struct, union or enum to mean a definition.
func needsTag(from *facts.Rules, space facts.Space, d def) bool {
	return from.Tags && d.unit.rules.Tags && space != facts.Tag && d.kind().IsType() && !d.is(facts.Alias)
}

func isCallable(d def) bool { return d.kind().Callable() }

func isBody(d def) bool { return !d.symbol().Prototype && d.kind() != lang.Module }

// hasRivals reports whether some definitions in several files are more than one thing and its prototypes.
func (r *Resolver) hasRivals(defs []def) bool {
	bodies := keep(defs, isBody)
	return len(bodies) > 1 && slices.ContainsFunc(bodies, func(d def) bool { return d.unit != bodies[0].unit })
}

// included returns a unit's file and all that it includes, at any depth.
func (r *Resolver) included(u *unit) map[index.FileID]bool {
	if r.includer == u {
		return r.closure
	}
	r.includer, r.closure = u, map[index.FileID]bool{u.file.ID: true}
	for queue := []index.File{u.file}; len(queue) > 0; queue = queue[1:] {
		for _, f := range r.includes(queue[0]) {
			if !r.closure[f.ID] {
				r.closure[f.ID], queue = true, append(queue, f)
			}
		}
	}
	return r.closure
}

// includes returns the files that a file names in its own directives.
func (r *Resolver) includes(f index.File) []index.File {
	r.consult(f.Path())
	return r.headers.Get(f.ID, func() (files []index.File) {
		for _, imp := range f.Header().Imports {
			if target := r.Imports.Resolve(f, imp); target.Status == imports.Resolved {
				files = append(files, target.Files...)
			}
		}
		return files
	})
}

// inOpenedByMacro finds a member of a namespace that no file spells out. A file that opens lib with
// a macro binds lib to its own top level, so its x is lib::x.
func (r *Resolver) inOpenedByMacro(from *unit, namespace, name string, space facts.Space) result {
	first, rest, _ := strings.Cut(namespace, ".")
	return r.declaredByText(from, keep(r.inNamespace(from, rest, name), func(d def) bool { return d.unit.bindings[first] != nil }), space)
}

// withSpecializations adds to the result for a template's member those of its specializations.
// Which of them some arguments select is not worked out.
func (r *Resolver) withSpecializations(res result, t *value, name string) result {
	for _, d := range r.specializations(t.defs[0]) {
		if members := r.membersOf([]def{d}, name); members != nil && res.defs != nil {
			res.defs, res.certainty, res.value = union(res.defs, members...), Ambiguous, nil
		}
	}
	return res
}

// specializations returns those of a class template.
func (r *Resolver) specializations(primary def) []def {
	if !primary.unit.rules.Preprocessed || primary.unit.isPrelude || primary.is(facts.Detached) || primary.detail().TypeParams.Len == 0 {
		return nil
	}
	return keep(r.allNamed(primary.unit, primary.name()), func(d def) bool {
		return d.is(facts.Detached) && d.kind().IsType() && slices.Contains(r.lookUp(d.unit, d.symbol().Parent, d.name(), facts.Type).defs, primary)
	})
}
