package resolve

import (
	"cmp"
	"slices"

	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
)

// A value is what an expression is known to be. nil is unknown. It never changes once made.
type value struct {
	kind valueKind
	// isNarrowed says that some choices of a union may have been ruled out.
	isNarrowed bool
	// defs are the declarations of a type or a namespace, or the overloads of a function.
	defs []def
	name string
	// args are type arguments, items, choices or parameters.
	args []*value
	// of is a function type's result, a type parameter's bound, or a method's receiver.
	of *value
	// env has the type arguments that a function already has.
	env    env
	module *module
	// fields are those of a record, which are evaluated when they are asked for.
	fields fields
	// index, on a type parameter, gives what it stands for once it has a value: T["name"].
	index func(*value) *value
}

type valueKind uint8

const (
	// foreign is something from outside the project. It has a name if it is a value of that type.
	foreign valueKind = iota + 1
	// library is a module or a type from outside, whose members the prelude may describe.
	library
	instance
	// static is a type, as the receiver of its class members.
	static
	// super is an instance of which only what it inherits counts.
	super
	function
	lambda
	tuple
	either
	typeParam
	record
	imported
	// namespace has a name. Without defs it is a guess, as any unknown word may begin a package's name.
	namespace
)

// A module is the files that an import names.
type module struct {
	files    []index.File
	importer index.File
	imp      lang.Import
}

func (v *value) is(kinds ...valueKind) bool { return v != nil && slices.Contains(kinds, v.kind) }

// as returns a copy of another kind.
func (v *value) as(kind valueKind) *value {
	other := *v
	other.kind = kind
	return &other
}

func (v *value) arg(n int) *value {
	if v == nil || n < 0 || n >= len(v.args) {
		return nil
	}
	return v.args[n]
}

// instanceOf returns a value of the type that v is.
func instanceOf(v *value) *value {
	switch {
	case v.is(static), v.is(namespace) && v.defs != nil:
		return v.as(instance)
	case v.is(library):
		return v.as(foreign)
	case v.is(either):
		return mapChoices(v, instanceOf)
	}
	return v
}

// staticOf returns the type of v.
func staticOf(v *value) *value {
	switch {
	case v.is(instance):
		return v.as(static)
	case v.is(either):
		return mapChoices(v, staticOf)
	}
	return v
}

// maxChoices bounds a union. The choices past it are unknown.
const maxChoices = 64

func eitherOf(choices []*value) *value {
	var flat []*value
	for _, choice := range choices {
		more := []*value{choice}
		if choice.is(either) {
			more = choice.args
		}
		for _, v := range more {
			if len(flat) >= maxChoices {
				v = nil
			}
			if !slices.ContainsFunc(flat, func(other *value) bool { return same(v, other) }) {
				flat = append(flat, v)
			}
		}
	}
	if len(flat) <= 1 {
		return (&value{args: flat}).arg(0)
	}
	return &value{kind: either, args: flat}
}

func mapChoices(v *value, change func(*value) *value) *value {
	choices := make([]*value, len(v.args))
	for i, choice := range v.args {
		choices[i] = change(choice)
	}
	return eitherOf(choices)
}

// same reports whether two values are alike, to the depth that tells overloads apart.
func same(a, b *value) bool { return sameWithin(a, b, 3) }

func sameWithin(a, b *value, depth int) bool {
	if a == b || a == nil || b == nil || depth == 0 {
		return a == b || depth == 0
	}
	return a.kind == b.kind && a.name == b.name && slices.Equal(a.defs, b.defs) && a.module == b.module && a.fields == b.fields && a.index == nil && b.index == nil &&
		(a.kind != lambda || sameWithin(a.of, b.of, depth-1)) &&
		slices.EqualFunc(a.args, b.args, func(x, y *value) bool { return sameWithin(x, y, depth-1) })
}

// An env gives type parameters their values. Later entries win.
type env []typeArg

type typeArg struct {
	name  string
	value *value
}

// selfParam is the type parameter that stands for the type of a method's receiver.
const selfParam = "Self"

func (e env) with(name string, v *value) env { return append(slices.Clip(e), typeArg{name, v}) }

func (e env) lookup(name string) (*value, bool) {
	for _, arg := range slices.Backward(e) {
		if arg.name == name {
			return arg.value, true
		}
	}
	return nil, false
}

// withArgs gives a definition's type parameters some values.
func (e env) withArgs(d def, args []*value) env {
	f := d.unit.facts
	for i, param := range f.List(d.detail().TypeParams) {
		if i < len(args) {
			e = e.with(f.NameOf(param), args[i])
		}
	}
	return e
}

// apply replaces the type parameters in v.
func (e env) apply(v *value) *value { return e.applyWithin(v, 5) }

func (e env) applyWithin(v *value, depth int) *value {
	switch {
	case v == nil || len(e) == 0:
		return v
	case v.kind == typeParam:
		arg, ok := e.lookup(v.name)
		switch {
		case !ok && (v.of == nil || depth == 0):
			return v
		case !ok: // Its bound, or its default, may name the others.
			open := *v
			open.of = e.applyWithin(v.of, depth-1)
			return &open
		case v.index != nil:
			return cmp.Or(v.index(arg), v.of)
		}
		return arg
	case v.args == nil && v.kind != lambda && v.kind != record:
		return v
	case depth == 0:
		return nil
	case v.kind == either:
		return mapChoices(v, func(choice *value) *value { return e.applyWithin(choice, depth-1) })
	}
	out := *v
	if v.kind == record {
		out.env = e
		for _, arg := range v.env {
			out.env = out.env.with(arg.name, e.applyWithin(arg.value, depth-1))
		}
		return &out
	}
	out.args = make([]*value, len(v.args))
	for i, arg := range v.args {
		out.args[i] = e.applyWithin(arg, depth-1)
	}
	if v.kind == lambda {
		out.of = e.applyWithin(v.of, depth-1)
	}
	return &out
}

// A result is what an expression comes to: its value, and the definitions that its last name means.
type result struct {
	value *value
	defs  []def
	// constructors are those that a call of a type may run.
	constructors []def
	certainty    Certainty
	// open says that it may also be a member of a value that is not known.
	open bool
}

// A Certainty says how much is known of what a name means.
type Certainty uint8

const (
	// Unknown: it may mean anything of that name.
	Unknown Certainty = iota
	// Outside: it means nothing in the project.
	Outside
	// Ambiguous: it means one of some definitions.
	Ambiguous
	// Certain: it means those definitions.
	Certain
)

func (res result) found() bool { return res.certainty != Unknown || res.value != nil }

// fits reports whether a name in a space can mean a definition.
func fits(space facts.Space, d def) bool {
	kind := d.kind()
	isType := kind.IsType() || kind == lang.Module
	if d.unit.rules.Traits && (space == facts.Code || space == facts.Type) && (kind == lang.Module || kind == lang.Macro) {
		return false
	}
	switch space {
	case facts.Type, facts.Qualifier:
		// A class may be made by a call and kept in a variable.
		return isType || kind == lang.Macro && d.unit.rules.Preprocessed || d.unit.rules.DuckTyped && kind != lang.Method && kind != lang.Field
	case facts.Tag:
		if d.unit.rules.FixtureFile != "" {
			return d.is(facts.Fixture)
		}
		return isType && !d.is(facts.Alias) || kind == lang.Macro
	case facts.Data:
		return !kind.Callable() || d.is(facts.Getter) || kind == lang.Function && !d.unit.rules.CallsFields
	case facts.Code:
		return kind != lang.Field || d.is(facts.Getter)
	case facts.Macro:
		return kind == lang.Macro
	case facts.Key:
		return kind == lang.Field
	}
	return true
}

func keep(defs []def, wanted func(def) bool) []def {
	if !slices.ContainsFunc(defs, func(d def) bool { return !wanted(d) }) {
		return defs
	}
	return slices.DeleteFunc(slices.Clone(defs), func(d def) bool { return !wanted(d) })
}

// prefer is keep, unless that would leave none.
func prefer(defs []def, wanted func(def) bool) []def {
	if len(defs) < 2 || !slices.ContainsFunc(defs, wanted) {
		return defs
	}
	return keep(defs, wanted)
}

func union(defs []def, more ...def) []def {
	for _, d := range more {
		if !slices.Contains(defs, d) {
			defs = append(slices.Clip(defs), d)
		}
	}
	return defs
}
