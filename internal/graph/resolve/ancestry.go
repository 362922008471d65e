package resolve

import (
	"slices"

	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
)

// maxAncestors bounds how many types one type inherits from.
const maxAncestors = 256

// An ancestry is a type and all that it inherits from, in the order in which members are sought.
// Their type arguments are in terms of the type's own parameters.
type ancestry struct {
	types []*value
	// open says that it may have more: some base is unknown, or a library's.
	open bool
}

func (r *Resolver) ancestors(t *value) ancestry {
	a := remember(r, r.ancestries, t.defs[0], func() (a ancestry) {
		a.types = []*value{{kind: instance, defs: t.defs}}
		bases := r.bases(t.defs)
		// An embedded type's own members come before what any other embeds.
		if t.defs[0].unit.rules.Structural {
			for _, base := range bases {
				a.add(base)
			}
		}
		for _, base := range bases {
			if a.add(base); base.is(instance) {
				inherited, e := r.ancestors(base), envOfType(base)
				for _, t := range inherited.types[1:] {
					a.add(e.apply(t))
				}
				a.open = a.open || inherited.open
			}
		}
		return a
	})
	if a.types == nil { // It is being worked out.
		return ancestry{[]*value{{kind: instance, defs: t.defs}}, true}
	}
	return a
}

func (a *ancestry) add(t *value) {
	a.open = a.open || !t.is(instance) || t.defs[0].unit.isPrelude
	isKnown := func(other *value) bool { return t.is(instance) && other.is(instance) && t.defs[0] == other.defs[0] }
	if t != nil && len(a.types) < maxAncestors && !slices.ContainsFunc(a.types, isKnown) {
		a.types = append(a.types, t)
	}
}

// find returns the ancestor that is the same type as t, or nil.
func (a ancestry) find(t *value) *value {
	for _, ancestor := range a.types {
		if sameType(ancestor, t) {
			return ancestor
		}
	}
	return nil
}

// sameType reports whether two values are of one type, whatever its arguments.
func sameType(a, b *value) bool {
	return a.is(instance) && b.is(instance) && slices.Contains(a.defs, b.defs[0]) || a.is(foreign) && b.is(foreign) && a.name == b.name
}

// bases returns the types that a type names as its bases, in its declarations and in blocks apart.
func (r *Resolver) bases(t []def) (bases []*value) {
	add := func(d def, e env) {
		r.consult(d.name())
		for _, base := range d.unit.facts.List(d.detail().Bases) {
			if v := e.apply(instanceOf(r.stated(d, base))); v.is(either) {
				bases = append(bases, v.args...)
			} else {
				bases = append(bases, v)
			}
		}
	}
	for _, d := range t {
		add(d, nil)
	}
	if u := t[0].unit; u.rules.Extensions && t[0].kind().IsType() {
		for _, block := range r.blocksNamed(u, t[0].name()) {
			if self := r.selfIn(block); block.detail().Bases.Len > 0 && self.is(instance) && slices.Contains(t, self.defs[0]) {
				var e env
				for i, own := range r.valuesOf(r.frameOf(u), t[0].detail().TypeParams) {
					e = r.unify(e, self.arg(i), own, 0)
				}
				add(block, e)
			}
		}
	}
	return bases
}

// blocksNamed returns the blocks of members for types of that name.
func (r *Resolver) blocksNamed(from *unit, name string) (blocks []def) {
	if !from.isPrelude {
		return keep(r.allNamed(from, name), func(d def) bool { return d.kind() == lang.Impl })
	}
	for i := range from.symbols {
		if d := (def{from, i}); d.kind() == lang.Impl && d.name() == name {
			blocks = append(blocks, d)
		}
	}
	return blocks
}

// A subtype is a declaration that names a base: a type, or a block of members for one.
type subtype struct {
	block def
	// of is a value of the subtype, and nil if that is not known.
	of *value
}

// directSubtypes returns the declarations that name a type among their bases.
func (r *Resolver) directSubtypes(t def) []subtype {
	found, ok := r.subtypes[t]
	if ok || t.unit.isPrelude {
		return found
	}
	r.consult(t.name())
	parts := r.parts(t)
	for _, id := range r.holders(t.name(), index.InBase) {
		f := r.View.File(id)
		if f.Language().Family != t.unit.language.Family {
			continue
		}
		u := r.unit(f)
		for _, i := range u.extenders(t.name()) {
			d := def{u, int(i)}
			if slices.ContainsFunc(u.facts.List(d.detail().Bases), func(base facts.Expr) bool {
				v := instanceOf(r.stated(d, u.facts.Subject(base)))
				return v.is(instance) && slices.Contains(parts, v.defs[0])
			}) {
				found = append(found, subtype{d, r.symbol(d, facts.Type).value})
			}
		}
	}
	if r.lowest == maxDepth {
		r.subtypes[t] = found
	}
	return found
}

// extenders returns the types and blocks that have a base of that name.
func (u *unit) extenders(base string) []int32 {
	u.listedBases.Do(func() {
		u.byBase = map[string][]int32{}
		for i, detail := range u.facts.Details {
			if kind := u.symbols[i].Kind; (kind.IsType() || kind == lang.Impl || kind == lang.Module) && detail.Flags&facts.Explicit == 0 {
				for _, e := range u.facts.List(detail.Bases) {
					u.byBase[u.facts.NameOf(e)] = append(u.byBase[u.facts.NameOf(e)], int32(i))
				}
			}
		}
	})
	return u.byBase[base]
}

// descendants returns a value of each type that inherits from t, at any depth.
func (r *Resolver) descendants(t *value) (found []*value) {
	seen := map[def]bool{t.defs[0]: true}
	for queue := []*value{t}; len(queue) > 0; queue = queue[1:] {
		r.begin()
		for _, sub := range r.directSubtypes(queue[0].defs[0]) {
			if sub.of.is(instance) && !seen[sub.of.defs[0]] {
				seen[sub.of.defs[0]] = true
				found, queue = append(found, sub.of), append(queue, sub.of)
			}
		}
	}
	return found
}

// Variants returns the constants of some enums that have a body, and so are subtypes of them.
func (r *Resolver) Variants(types []Definition) (found []Definition) {
	for _, t := range types {
		for child := range r.def(t).children {
			if child.kind() == lang.EnumMember && child.unit.hasChildren[child.n] && child.unit.flags(child.n+1)&facts.Detached != 0 {
				found = append(found, child.definition())
			}
		}
	}
	return found
}
