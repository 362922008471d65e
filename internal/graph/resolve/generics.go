package resolve

import (
	"slices"

	"stele-context/internal/extract/facts"
)

// indexed evaluates a [facts.Indexed].
func (r *Resolver) indexed(from *unit, v *value, name string) *value {
	member := r.member(from, v, name, facts.Any).value
	if !v.is(typeParam) {
		return member
	}
	return &value{kind: typeParam, name: v.name, of: member, index: func(arg *value) *value {
		if v.index != nil {
			arg = v.index(arg)
		}
		return r.indexed(from, arg, name)
	}}
}

// inferred evaluates a [facts.Inferred].
func (r *Resolver) inferred(f *frame, callee *value, shown facts.List) *value {
	if !callee.is(function) || shown.Len == 0 {
		return callee
	}
	settled := *callee
	for _, d := range callee.defs {
		if d.detail().TypeParams.Len > 0 {
			values := r.valuesOf(f, shown)
			settled.env = r.unify(r.infer(settled.env, d, values[1:]), r.stated(d, d.detail().Type), values[0], 1)
		}
	}
	return &settled
}

func narrowed(v *value) *value {
	if !v.is(either) {
		return v
	}
	tested := *v
	tested.isNarrowed = true
	return &tested
}

// ofUnion settles the member that was merged from those of a union's choices. See [facts.Rules.Narrows].
func ofUnion(union *value, merged result, results []result) result {
	isPartial := union.isNarrowed || slices.ContainsFunc(results, func(res result) bool { return res.defs == nil })
	if slices.ContainsFunc(results, func(res result) bool {
		return res.defs != nil && (res.certainty != Certain || isPartial && len(res.defs) < len(merged.defs))
	}) {
		merged.certainty = Ambiguous
	}
	if isPartial {
		merged.value = narrowed(merged.value)
	}
	return merged
}
