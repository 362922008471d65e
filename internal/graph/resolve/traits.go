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
	if space == facts.Type || space == facts.Key {
		return result{} // Only a bound gives an associated type, and no trait has fields.
	}
	for _, d := range r.allNamed(from, name) {
		p, hasParent := d.parent()
		switch {
		case !hasParent || !fits(space, d):
		case p.kind() == lang.Impl && isFor(r.selfIn(p), self, maxBlanketDepth) && r.seesBlock(from, p):
			if d.is(facts.Hiding) || r.lendsFirst(from, r.selfIn(p)) {
				return result{open: true}
			}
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
			return isFor(sub.of, v, maxBlanketDepth)
		}
		return sub.of.of == nil || !slices.ContainsFunc(choicesOf(sub.of.of), func(bound *value) bool {
			return sameType(bound, trait) || !r.implements(v, bound, depth-1)
		})
	})
}

// isFor reports whether a block for one type serves another: it is the same, and no arguments differ.
func isFor(block, v *value, depth int) bool {
	if !sameType(block, v) {
		return false
	}
	for i, arg := range block.args {
		if other := v.arg(i); depth > 0 && arg.is(instance) && other.is(instance) && !other.defs[0].isAbstractType() && !isFor(arg, other, depth-1) {
			return false
		}
	}
	return true
}

// lendsFirst reports whether a block is for a pointer to any type, as in Box<T>. Its bounds are
// not checked, so the type's own member is the safer answer.
func (r *Resolver) lendsFirst(from *unit, block *value) bool {
	return block.is(instance) && r.ownMember(block, from.rules.Forward, facts.Type).value.is(typeParam)
}

// seesBlock reports whether a block's members count in a unit. A library's type may have further
// blocks for a library's trait, so that the project's cannot be told from them.
func (r *Resolver) seesBlock(u *unit, block def) bool {
	bases := r.valuesOf(r.frameOf(block.unit), block.detail().Bases)
	switch {
	case len(bases) == 0:
		return true
	case bases[0] == nil || isLibrarys(bases[0]):
		return !isLibrarys(r.selfIn(block))
	}
	return bases[0].is(instance) && r.sees(u, bases[0].defs[0])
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
// Only those count that lie near a path, and they must all be in one file.
func (r *Resolver) macroNamed(from *unit, near, name string) result {
	defs := keep(r.allNamed(from, name), func(d def) bool {
		p, hasParent := d.parent()
		top := path.Dir(d.unit.folder)
		return d.kind() == lang.Macro && !(hasParent && p.kind().Callable()) && (top == "." || strings.HasPrefix(near, top+"/")) &&
			(!d.unit.language.IsTest(d.unit.path) || d.unit.language.IsTest(near))
	})
	if len(defs) == 0 || slices.ContainsFunc(defs, func(d def) bool { return d.unit != defs[0].unit }) {
		return result{}
	}
	return r.meaningOf(defs, facts.Macro, nil, nil)
}

// crateNamed finds a crate ahead of a file's globs. Each glob starts with a name itself, so seeking
// crates through them would try them in every order.
func (r *Resolver) crateNamed(u *unit, name string, space facts.Space) result {
	if !u.rules.Traits || space != facts.Qualifier || len(u.bindings[facts.All]) < 2 || !isModuleName(name) ||
		r.isTypeName(u, name) || r.inPrelude(u, name, space).found() {
		return result{}
	}
	return r.importOf(u, -1, name)
}

func isModuleName(name string) bool { return name == strings.ToLower(name) }

// mergeVariants joins the meanings that a name has in several configurations.
func mergeVariants(variants []result) result {
	if len(variants) == 1 {
		return variants[0]
	}
	return merge(variants)
}

// pathCouldMean reports whether a name, which is bare or follows a path or a value, can mean a definition.
func pathCouldMean(f *facts.File, n *facts.Node, d def) bool {
	x := &f.Nodes[f.Subject(n.X)]
	switch {
	case n.Space == facts.Key:
		return d.kind() == lang.Field
	case n.Op == facts.Name:
		return !d.is(facts.Explicit)
	case x.Op == facts.None, x.Op == facts.Module, x.Op == facts.Static, x.Space == facts.Qualifier && f.Nodes[n.X].Op != facts.Call:
		return true
	}
	return d.is(facts.Explicit) || n.Space != facts.Code
}

// mayImplement returns the members of traits with the name of the one that a member implements, if
// that name leads nowhere.
func (l *linker) mayImplement(d def) []def {
	bases := d.unit.facts.List(d.detail().Bases)
	if !d.is(facts.Explicit) || len(bases) != 1 || l.Resolver.stated(d, bases[0]) != nil {
		return nil
	}
	return keep(l.members, func(other def) bool {
		p, hasParent := other.parent()
		return hasParent && p.isAbstractType() && p.name() == d.unit.facts.NameOf(bases[0])
	})
}
