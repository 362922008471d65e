package resolve

import (
	"slices"

	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/lang"
)

// Misfits returns the members that had a method's earlier signature, above or below it, and do not
// have its present one.
func (r *Resolver) Misfits(method Definition, was facts.Detail) (found []Definition) {
	r.begin()
	d := r.def(method)
	t, now := r.owner(d), d.detail()
	if !t.is(instance) || !canOverride(d) {
		return nil
	}
	for _, other := range keep(r.allNamed(d.unit, d.name()), canOverride) {
		r.begin()
		own, detail := r.owner(other), other.detail()
		fitted := detail.Params.Len == was.Params.Len && detail.Shape == was.Shape && other.is(facts.Counted)
		if other == d || !fitted || !own.is(instance) || sameType(own, t) {
			continue
		}
		isBelow, isAbove := r.isKindOf(own, t, d.name()), r.isKindOf(t, own, d.name())
		stillFits := detail.Params.Len == now.Params.Len && detail.Shape == now.Shape
		if d.unit.rules.DuckTyped {
			// An implementation may take more than it is given, if it has defaults for them.
			stillFits = isBelow && detail.Takes(int(now.Params.Len)) || isAbove && now.Takes(int(detail.Params.Len))
		}
		// Where overloads exist, a member that overrides nothing is still legal unless it must override.
		if (isBelow || isAbove) && !stillFits && (!d.unit.rules.Overloads || d.is(facts.Abstract) || other.is(facts.Abstract)) {
			found = append(found, other.definition())
		}
	}
	return found
}

// isKindOf reports whether a type is meant to be one of base, whatever its member of one name is.
func (r *Resolver) isKindOf(t, base *value, but string) bool {
	if !t.defs[0].unit.rules.Structural {
		return r.ancestors(t).find(base) != nil
	}
	others := keep(r.methodSet(base), func(m def) bool { return m.name() != but })
	return base.defs[0].kind() == lang.Interface && r.hasAll(t, others) && (len(others) > 0 || r.isNamedNear(base.defs[0], t.defs[0]))
}

// Lacking returns the types that implement an interface but for one of its abstract methods.
func (r *Resolver) Lacking(method Definition) (found []Definition) {
	r.begin()
	d := r.def(method)
	iface := r.owner(d)
	if !iface.is(instance) || !iface.defs[0].isAbstractType() || !d.is(facts.Abstract) {
		return nil
	}
	types := r.descendants(iface)
	if others := keep(r.methodSet(iface), func(m def) bool { return m != d }); d.unit.rules.Structural && len(others) > 0 {
		for _, member := range keep(r.allNamed(d.unit, others[0].name()), canOverride) {
			r.begin()
			if t := r.owner(member); t.is(instance) && r.hasAll(t, others) && r.isNamedNear(iface.defs[0], t.defs[0]) {
				types = append(types, t)
			}
		}
	}
	for _, t := range types {
		r.begin()
		// A type with subtypes may be abstract, and leave the method to them.
		if t.defs[0].isAbstractType() || t.defs[0].unit.isPrelude || len(r.directSubtypes(t.defs[0])) > 0 {
			continue
		}
		if !slices.ContainsFunc(r.inherited(t, t, d.name(), facts.Any).defs, func(own def) bool { return own != d }) {
			found = append(found, t.defs[0].definition())
		}
	}
	return found
}
