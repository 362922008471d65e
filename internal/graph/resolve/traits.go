package resolve

import (
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/lang"
)

// maxBlanketDepth bounds how many blocks for all types one trait is reached through.
const maxBlanketDepth = 3

// traitMember is extension for languages with [facts.Rules.Traits].
func (r *Resolver) traitMember(from *unit, v *value, name string, space facts.Space) result {
	var own, provided []def
	var e env
	self := instanceOf(v)
	for _, d := range r.allNamed(from, name) {
		p, hasParent := d.parent()
		switch {
		case !hasParent || !fits(space, d):
		case p.kind() == lang.Impl && sameType(r.selfIn(p), self):
			own, e = append(own, d), r.unify(e, r.selfIn(p), self, 0)
		case p.isAbstractType() && r.sees(from, p) && r.implements(self, r.symbol(p, facts.Type).value, maxBlanketDepth):
			provided = append(provided, d)
		}
	}
	if own == nil {
		own = provided
	}
	res := r.meaningOf(own, space, v, e.with(selfParam, self))
	if len(res.defs) > 1 && !r.areOne(res.defs) {
		res.certainty = Ambiguous
	}
	return res
}

// seesTraitMember reports whether a unit sees a trait with such a member. A library's type may have
// it by a block that a macro writes, or through a bound that only the library knows it to meet.
func (r *Resolver) seesTraitMember(from *unit, name string, space facts.Space) bool {
	return slices.ContainsFunc(r.allNamed(from, name), func(d def) bool {
		p, hasParent := d.parent()
		return hasParent && p.isAbstractType() && fits(space, d) && r.sees(from, p)
	})
}

// implements reports whether a value's type certainly has a trait.
func (r *Resolver) implements(v, trait *value, depth int) bool {
	switch {
	case v.is(typeParam):
		if v.of.is(either, instance) && r.implements(v.of, trait, depth) {
			return true
		}
	case v.is(either):
		return slices.ContainsFunc(v.args, func(choice *value) bool { return r.implements(choice, trait, depth) })
	case v.is(instance) && r.ancestors(v).find(trait) != nil:
		return true
	}
	if depth == 0 || v == nil || !trait.is(instance) {
		return false
	}
	return slices.ContainsFunc(r.directSubtypes(trait.defs[0]), func(sub subtype) bool {
		if !sub.of.is(typeParam) {
			return sameType(sub.of, v)
		}
		return sub.of.of == nil || !slices.ContainsFunc(choicesOf(sub.of.of), func(bound *value) bool {
			return sameType(bound, trait) || !r.implements(v, bound, depth-1)
		})
	})
}

// sees reports whether some scope of a unit has a trait under its own name.
func (r *Resolver) sees(u *unit, trait def) bool {
	has := func(scope int) bool { return slices.Contains(r.lookUp(u, scope, trait.name(), facts.Type).defs, trait) }
	inScopeOf := func(binding int32) bool { return has(int(u.facts.Bindings[binding].Scope)) }
	return u == trait.unit || has(-1) || slices.ContainsFunc(u.bindings[trait.name()], inScopeOf) ||
		slices.ContainsFunc(u.bindings[facts.All], inScopeOf)
}

// traitBlocks returns the blocks that implement a trait, and the traits that extend it with theirs.
func (r *Resolver) traitBlocks(trait def) (found []def) {
	seen := map[def]bool{trait: true}
	for queue := []def{trait}; len(queue) > 0; queue = queue[1:] {
		r.begin()
		for _, sub := range r.directSubtypes(queue[0]) {
			if seen[sub.block] {
				continue
			}
			if seen[sub.block], found = true, append(found, sub.block); sub.block.isAbstractType() {
				queue = append(queue, sub.block)
			}
		}
	}
	return found
}

// numberedField returns field n of a tuple, or of a type whose fields are its Params.
func (r *Resolver) numberedField(from *unit, v *value, n int) *value {
	for range maxForwards {
		switch {
		case v.is(tuple):
			return v.arg(n)
		case !v.is(instance):
			return nil
		case n < int(v.defs[0].detail().Params.Len):
			return envOfType(v).apply(r.paramOf(v.defs[0], n))
		}
		v = r.ownMember(v, from.rules.Forward, facts.Type).value
	}
	return nil
}

// macroNamed finds a macro that no scope has, since macros pass from file to file without imports.
// Of several, only those count that lie near the user, and they must be in one file.
func (r *Resolver) macroNamed(from *unit, name string) result {
	all := keep(r.allNamed(from, name), func(d def) bool { return d.kind() == lang.Macro })
	defs := keep(all, func(d def) bool {
		p, hasParent := d.parent()
		top := path.Dir(d.unit.folder)
		return !(hasParent && p.kind().Callable()) && (top == "." || strings.HasPrefix(from.path, top+"/") || len(all) == 1)
	})
	if len(defs) == 0 || slices.ContainsFunc(defs, func(d def) bool { return d.unit != defs[0].unit }) {
		return result{}
	}
	return r.meaningOf(defs, facts.Macro, nil, nil)
}
