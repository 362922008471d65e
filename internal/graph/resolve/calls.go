package resolve

import (
	"slices"

	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/lang"
)

// call evaluates a Call or a New.
func (r *Resolver) call(f *frame, n *facts.Node) result {
	callee := r.evaluate(f, n.X)
	if op := f.facts.Nodes[n.X].Op; op == facts.Static || op == facts.Super {
		callee.certainty = Certain // The constructor is not named.
	} else if n.Op == facts.Call && f.unit.rules.Extensions && f.unit.rules.Overloads {
		callee = r.orExtension(f, n, callee)
	}
	// Where types have no names of their own in expressions, a value may have a signature for new.
	if n.Op == facts.New && !(f.unit.rules.DuckTyped && r.signatureOf(callee.value) != nil) {
		callee.value = staticOf(callee.value)
	}
	if !callee.value.is(either) {
		return r.callOne(f, n, callee)
	}
	results := make([]result, len(callee.value.args))
	for i, choice := range callee.value.args {
		results[i] = r.callOne(f, n, result{value: choice})
	}
	called := merge(results)
	callee.value, callee.constructors = called.value, called.constructors
	return callee
}

// orExtension turns a call to the extensions that suit its arguments, unless a member of the type does.
func (r *Resolver) orExtension(f *frame, call *facts.Node, own result) result {
	n, applied := &f.facts.Nodes[f.facts.Subject(call.X)], &f.facts.Nodes[call.X]
	if n.Op != facts.Member || own.value.is(static, either, typeParam) {
		return own
	}
	name, receiver := f.facts.Names[n.Name], r.valueOf(f, n.X)
	isExtension := func(d def) bool { return d.is(facts.Extension) }
	if !receiver.is(instance, foreign, typeParam) ||
		!slices.ContainsFunc(r.allNamed(f.unit, name), isExtension) && !slices.ContainsFunc(r.preludeNamed(f.unit, name), isExtension) {
		return own
	}
	args := r.valuesOf(f, call.Args)
	suits := func(d def) bool {
		var known env
		if own.value.is(function) && !isExtension(d) {
			known = own.value.env
		}
		for i, arg := range args {
			if r.fit(d.unit.rules, known.apply(r.paramOf(d, i)), arg) == noFit {
				return false
			}
		}
		if applied.Op == facts.Apply {
			return r.takes(d, nil, int(call.N)) && d.detail().TypeParams.Len == applied.Args.Len
		}
		cannotInfer := call.N == 0 && d.detail().TypeParams.Len > 0 && !isExtension(d)
		return r.takes(d, nil, int(call.N)) && !cannotInfer
	}
	if own.value.is(function) && slices.ContainsFunc(own.value.defs, func(d def) bool { return !isExtension(d) && suits(d) }) ||
		!own.value.is(function) && r.signatureOf(own.value) != nil {
		return own
	}
	added := r.extension(f.unit, receiver, name, n.Space, suits)
	switch {
	case added.defs == nil && added.value == nil && own.value.is(function) && isExtension(own.value.defs[0]) && own.defs != nil:
		own.certainty, own.value = Ambiguous, nil
		return own
	case added.defs == nil && added.value == nil:
		return own
	case applied.Op == facts.Apply:
		return r.applyTypeArgs(f.unit, added, r.valuesOf(f, applied.Args))
	}
	return added
}

func (r *Resolver) callOne(f *frame, n *facts.Node, res result) result {
	callee := res.value
	switch res.value = nil; {
	case callee.is(function) && n.Op == facts.New:
		res.value = &value{kind: instance, defs: callee.defs[:1]}
	case callee.is(function):
		args := arguments{count: int(n.N)}
		if len(callee.defs) > 1 || callee.defs[0].detail().TypeParams.Len > 0 {
			args.values = r.valuesOf(f, n.Args)
		}
		chosen := r.choose(prefer(callee.defs, func(d def) bool { return !d.is(facts.Private) || d.unit == f.unit }), callee, args)
		// The name may be that of a variable that holds the function.
		if len(res.defs) > 0 && slices.Contains(callee.defs, res.defs[0]) && chosen[0].unit.rules.Overloads && !chosen[0].unit.isPrelude {
			if res.defs, res.certainty = chosen, Ambiguous; r.areOne(chosen) && r.takes(chosen[0], callee, args.count) {
				res.certainty = Certain
			}
			res.open = res.open || !r.takes(chosen[0], callee, args.count) // The one that is meant was not found.
		}
		results := make([]*value, len(chosen))
		for i, d := range chosen {
			results[i] = r.resultOf(d, callee, args.values)
		}
		if known := slices.DeleteFunc(results, func(v *value) bool { return v == nil }); len(known) > 0 {
			res.value = eitherOf(known)
		}
	case callee.is(static, super):
		res.value, res.constructors = r.construct(callee, arguments{int(n.N), r.valuesOf(f, n.Args)})
	case callee.is(library, foreign) && n.Op == facts.New:
		res.value = instanceOf(callee)
	case callee.is(instance) && len(res.defs) > 0 && res.defs[0].kind() == lang.EnumMember:
		res.value = callee
	default:
		if signature := r.signatureOf(callee); signature != nil {
			res.value = signature.of
		}
	}
	return res
}

// construct returns a new value of a type, and the constructors that may make it.
func (r *Resolver) construct(t *value, args arguments) (*value, []def) {
	made := t.as(instance)
	constructors := r.constructors(t)
	if constructors == nil {
		return made, nil
	}
	if constructors = r.choose(constructors, nil, args); t.defs[0].unit.rules.Overloads && !r.takes(constructors[0], nil, args.count) {
		return made, nil // It is one that the language supplies.
	}
	if params := t.defs[0].detail().TypeParams; made.args == nil && params.Len > 0 {
		e := r.infer(nil, constructors[0], args.values)
		for _, param := range t.defs[0].unit.facts.List(params) {
			arg, _ := e.lookup(t.defs[0].unit.facts.NameOf(param))
			made.args = append(made.args, arg)
		}
	}
	return made, keep(constructors, func(d def) bool { return !d.unit.isPrelude })
}

// constructors returns those of a type or, if it declares none, of its nearest base that does.
func (r *Resolver) constructors(t *value) (found []def) {
	for i, ancestor := range r.ancestors(t).types {
		if !ancestor.is(instance) || i == 0 && t.kind == super {
			continue
		}
		for _, part := range ancestor.defs {
			if part.is(facts.Counted) && part.kind().IsType() {
				found = append(found, part)
			}
			for child := range part.children {
				if child.is(facts.Constructor) && !(child.is(facts.Class) && child.is(facts.Hiding)) {
					found = append(found, child)
				}
			}
		}
		if found != nil || t.kind != super && t.defs[0].unit.rules.Overloads || t.defs[0].unit.rules.Structural {
			break
		}
	}
	return found
}

// children yields the symbols directly inside d.
func (d def) children(yield func(def) bool) {
	symbols := d.unit.symbols
	for i := d.n + 1; d.unit.hasChildren[d.n] && i < len(symbols) && symbols[i].Line <= symbols[d.n].End; i++ {
		if symbols[i].Parent == d.n && !yield(def{d.unit, i}) {
			return
		}
	}
}

// resultOf returns what one overload of a function gives for some arguments.
func (r *Resolver) resultOf(d def, callee *value, args []*value) *value {
	e := r.infer(callee.env, d, args)
	// A type parameter that nothing settles is only its bound.
	for _, param := range d.unit.facts.List(d.detail().TypeParams) {
		if _, ok := e.lookup(d.unit.facts.NameOf(param)); !ok {
			e = e.with(d.unit.facts.NameOf(param), r.stated(d, d.unit.facts.Nodes[param].X))
		}
	}
	return e.apply(r.stated(d, d.detail().Type))
}

// infer adds the type arguments that a call's arguments show.
func (r *Resolver) infer(e env, d def, args []*value) env {
	for i, arg := range args {
		e = r.unify(e, r.paramOf(d, i), arg, 0)
	}
	return e
}

// unify gives the type parameters in wanted the values that they have in given.
func (r *Resolver) unify(e env, wanted, given *value, depth int) env {
	const deepest = 4
	switch {
	case wanted == nil || given == nil || depth == deepest || wanted.index != nil:
		return e
	case wanted.kind == typeParam:
		if old, ok := e.lookup(wanted.name); !ok || old == nil || depth == 0 && old.is(typeParam) {
			return e.with(wanted.name, given)
		}
		return e
	case wanted.kind == either:
		for _, choice := range wanted.args {
			e = r.unify(e, choice, given, depth+1)
		}
		return e
	case given.is(lambda, function), given.is(instance) && wanted.is(lambda):
		wanted, given = r.signatureOf(wanted), r.signatureOf(given)
		if wanted == nil || given == nil {
			return e
		}
		e = r.unify(e, wanted.of, given.of, depth+1)
	case given.is(static) && wanted.is(lambda): // new () => T
		return r.unify(e, wanted.of, instanceOf(given), depth+1)
	case given.is(static) && len(wanted.args) == 1: // Class<T>, type[T]
		return r.unify(e, wanted.args[0], instanceOf(given), depth+1)
	case given.is(instance) && !sameType(wanted, given):
		given = envOfType(given).apply(r.ancestors(given).find(wanted))
	case wanted.kind != given.kind || wanted.name != given.name:
		return e
	}
	for i, arg := range wanted.args {
		e = r.unify(e, arg, given.arg(i), depth+1)
	}
	return e
}

// paramOf returns the type of a function's nth argument, or nil.
func (r *Resolver) paramOf(d def, n int) *value {
	params := d.unit.facts.List(d.detail().Params)
	if d.is(facts.Variadic) {
		n = min(n, len(params)-1)
	}
	if n < 0 || n >= len(params) {
		return nil
	}
	return r.stated(d, params[n])
}

// signatureOf returns a value as a function type, or nil: a function's own, that which a named type
// stands for, or that of an interface's only abstract method.
func (r *Resolver) signatureOf(v *value) *value {
	of := func(d def, e env) *value {
		return e.apply(&value{kind: lambda, args: r.valuesOf(r.frameOf(d.unit), d.detail().Params), of: r.stated(d, d.detail().Type)})
	}
	switch {
	case v.is(lambda):
		return v
	case v.is(function):
		return of(v.defs[0], v.env)
	case v.is(typeParam) && !v.of.is(typeParam):
		return r.signatureOf(v.of)
	case v.is(either):
		for _, choice := range v.args {
			if !choice.is(typeParam) {
				if signature := r.signatureOf(choice); signature != nil {
					return signature
				}
			}
		}
	case v.is(instance):
		for i, ancestor := range r.ancestors(v).types {
			if ancestor = envOfType(v).apply(ancestor); i == 0 {
				ancestor = v
			}
			if ancestor.is(lambda) {
				return ancestor
			}
			if ancestor.is(instance) && ancestor.defs[0].isAbstractType() && !ancestor.defs[0].unit.rules.DuckTyped {
				if abstract := keep(slices.Collect(ancestor.defs[0].children), func(d def) bool { return d.is(facts.Abstract) && !d.is(facts.Hiding) }); len(abstract) == 1 {
					return of(abstract[0], envOfType(ancestor))
				}
			}
		}
	}
	return nil
}

// parameter returns a value for the nth parameter of whatever can be called.
func (r *Resolver) parameter(from *unit, v *value, n int) *value {
	var defs []def
	var e env
	isLast := n == facts.Last
	switch {
	case v.is(either):
		return mapChoices(v, func(choice *value) *value { return r.parameter(from, choice, n) })
	case v.is(function):
		defs, e = v.defs, v.env
		n += receiverCount(defs[0], v)
	case v.is(static, super), v.is(instance) && r.signatureOf(v) == nil:
		if defs, e = r.constructors(v), envOfType(v); defs != nil {
			// An inherited constructor has its own class's type parameters.
			if base := r.ancestors(v).find(r.owner(defs[0])); base.is(instance) && base.defs[0] != v.defs[0] {
				e = envOfType(e.apply(base))
			}
		}
	default:
		return r.signatureOf(v).arg(n)
	}
	var choices []*value
	for _, d := range defs {
		at := n
		if isLast {
			at = int(d.detail().Params.Len) - 1
		}
		if param := e.apply(r.paramOf(d, at)); param != nil && (!isLast || r.signatureOf(param) != nil) {
			choices = append(choices, param)
		}
	}
	return eitherOf(choices)
}
