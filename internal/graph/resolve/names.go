package resolve

import (
	"slices"
	"strings"

	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
)

// attribute finds a type by a name that may lack its suffix.
func (r *Resolver) attribute(f *frame, n facts.Node) result {
	u, suffix := f.unit, f.unit.rules.OptionalSuffix
	find := func(name string) result {
		if n.Op == facts.Member {
			return r.member(u, r.valueOf(f, n.X), name, facts.Type)
		}
		return r.lookUp(u, int(n.N), name, facts.Type)
	}
	long := find(f.facts.Names[n.Name] + suffix)
	if long.defs != nil {
		return long
	}
	short := find(f.facts.Names[n.Name])
	isAttribute := func(t *value) bool { return t != nil && strings.HasSuffix(typeName(t), suffix) }
	if short.value.is(instance) && !slices.ContainsFunc(r.ancestors(short.value).types, isAttribute) {
		return long
	}
	return short
}

func (r *Resolver) homonym(f *frame, n *facts.Node) result {
	res, x := r.evaluate(f, n.X), &f.facts.Nodes[n.X]
	if len(res.defs) == 0 || res.defs[0].kind() != lang.Field && !res.defs[0].kind().Callable() {
		return res
	}
	asType := r.lookUp(f.unit, int(x.N), f.facts.Names[x.Name], facts.Type)
	if f.facts.Names[n.Name] == "" {
		return asType
	}
	if !asType.value.is(instance) || !sameType(asType.value, res.value) {
		return res
	}
	members := r.ownMember(asType.value, f.facts.Names[n.Name], facts.Any).defs
	if len(members) > 0 && !slices.ContainsFunc(members, func(d def) bool { return !d.is(facts.Class) && !d.kind().IsType() }) {
		return asType
	}
	return res
}

// sharers returns the units whose bindings hold in all the files of their language.
func (r *Resolver) sharers(from *unit) []*unit {
	word := from.rules.SharedBindings
	if word == "" || from.isPrelude {
		return nil
	}
	r.consult(word)
	return r.shared.Get(from.language, func() (units []*unit) {
		for _, f := range FilesWith(r.View, word, index.Anywhere) {
			if f.Language() == from.language && slices.ContainsFunc(r.unit(f).facts.Bindings, func(b facts.Binding) bool { return b.Scope < 0 && b.Seen&facts.Outside != 0 }) {
				units = append(units, r.unit(f))
			}
		}
		return units
	})
}

// inShared finds a name by the bindings that other files share.
func (r *Resolver) inShared(from *unit, name string, space facts.Space) result {
	for _, u := range r.sharers(from) {
		r.consult(u.path)
		if res := r.bound(u, -1, name, space, facts.Outside); res.found() {
			return res
		}
		if res := r.opened(u, -1, name, space, facts.Outside); res.found() {
			return res
		}
	}
	return result{}
}

// ambient finds a name that a framework lets a template use without an import.
func (r *Resolver) ambient(u *unit, name string, space facts.Space) result {
	picks := u.language.Ambient
	if picks == nil {
		return result{}
	}
	defs := keep(r.allNamed(u, name), func(d def) bool { return fits(space, d) && picks(u.path, d.unit.path, d.symbol(), space) })
	defs = prefer(defs, func(d def) bool { return strings.HasPrefix(d.unit.path, u.path) })
	if slices.ContainsFunc(defs, func(d def) bool { return !strings.HasPrefix(d.unit.path, defs[0].unit.path) }) {
		return result{} // Several files offer it.
	}
	return r.meaningOf(defs, space, nil, nil)
}

// inHost finds a name as the file that a unit is part of sees it.
func (r *Resolver) inHost(u *unit, name string, space facts.Space) result {
	for _, i := range u.bindings[facts.Host] {
		var hosts []index.File
		switch v := r.valueOf(r.frameOf(u), u.facts.Bindings[i].Expr); {
		case v.is(imported):
			hosts = v.module.files
		case v.is(namespace):
			r.consult(lastPart(v.name))
			hosts = slices.DeleteFunc(FilesWith(r.View, lastPart(v.name), index.Anywhere), func(f index.File) bool { return f.Package() != v.name })
		}
		for _, f := range hosts {
			if f.Language() == u.language && r.unit(f).bindings[facts.Host] == nil {
				return r.lookUp(r.unit(f), -1, name, space)
			}
		}
	}
	return result{}
}

// seesNamespace reports whether some of a unit's code lies in a namespace or opens it.
func (r *Resolver) seesNamespace(from *unit, name string) bool {
	isInside := func(home string) bool {
		return home == name || from.rules.OuterNamespaces && strings.HasPrefix(home, name+".")
	}
	if name == "" || isInside(from.home) || slices.ContainsFunc(from.homes, isInside) {
		return true
	}
	opens := func(u *unit) bool {
		return slices.ContainsFunc(u.bindings[facts.All], func(i int32) bool {
			v := r.valueOf(r.frameOf(u), u.facts.Bindings[i].Expr)
			return v.is(namespace) && strings.HasSuffix("."+name, "."+v.name) || v.is(static) && v.defs[0].unit.homes[v.defs[0].n] == name
		})
	}
	return opens(from) || slices.ContainsFunc(r.sharers(from), opens)
}

// preludeNamed returns the definitions of a name in the prelude of a unit's language.
func (r *Resolver) preludeNamed(from *unit, name string) (defs []def) {
	if from.rules.Prelude == "" {
		return nil
	}
	u := preludeOf(from.language)
	for i, other := range u.names {
		if other == name {
			defs = append(defs, def{u, i})
		}
	}
	return defs
}
