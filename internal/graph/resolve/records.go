package resolve

import "stele-context/internal/extract/facts"

// fields are the operands of a [facts.Record].
type fields struct {
	frame *frame
	list  facts.List
}

// field finds a member of a record. One that is missing stays unknown, as code may add it later.
func (r *Resolver) field(v *value, name string, space facts.Space) result {
	f := v.fields.frame
	r.Steps += int(v.fields.list.Len) / 32
	var symbols []def
	var found result
	for _, e := range f.facts.List(v.fields.list) {
		n := &f.facts.Nodes[e]
		if f.facts.Names[n.Name] != name {
			continue
		}
		if x := &f.facts.Nodes[n.X]; x.Op == facts.Symbol && x.Space == facts.Any && x.N >= 0 {
			symbols = append(symbols, def{f.unit, int(x.N)})
		} else if found.value == nil {
			found = result{value: v.env.apply(r.valueOf(f, n.X)), certainty: Outside}
		}
	}
	if symbols != nil {
		r.consult(name)
		return r.meaningOf(symbols, space, v, v.env)
	}
	// A call through {run} runs the function run, though a rename of that need not edit the call.
	if held := found.value; held.is(function) && held.defs[0].name() == name && !held.defs[0].unit.isPrelude {
		found.defs, found.certainty = held.defs, Ambiguous
	}
	return found
}

// augmented finds a member that another file adds to a value's type, or to one of its bases.
func (r *Resolver) augmented(from *unit, v *value, name string, space facts.Space) result {
	if v.is(typeParam) {
		v = v.of
	}
	if !v.is(instance, foreign) {
		return result{}
	}
	return r.meaningOf(keep(r.allNamed(from, name), func(d def) bool {
		p, hasParent := d.parent()
		if !hasParent || !p.is(facts.Extension) {
			return false
		}
		t := r.stated(p, p.detail().Receiver)
		return sameType(t, v) || v.is(instance) && r.ancestors(v).find(t) != nil
	}), space, v, nil)
}
