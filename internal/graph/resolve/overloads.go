package resolve

import (
	"slices"
	"strings"

	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/lang"
)

// arguments are what a call shows. count is -1 if it is not known, and values may be fewer.
type arguments struct {
	count  int
	values []*value
}

// A fit says how well an argument suits a parameter. More is better.
type fit int

const (
	noFit fit = iota
	// mayFit is for when either is unknown.
	mayFit
	// exactFit is for the same type. A conversion, or a base, lies between the two by its distance.
	exactFit fit = 1000
	// anyFit is for a parameter that takes everything.
	anyFit fit = 10
)

// receiverCount returns -1 if a call passes a method's receiver as its first argument, and else 0.
func receiverCount(d def, callee *value) int {
	if callee != nil && d.is(facts.Extension) && (callee.of == nil || callee.of.is(static)) && d.unit.rules.Overloads {
		if p, ok := d.parent(); ok && p.kind().IsType() && d.is(facts.Class) {
			return -1
		}
	}
	return 0
}

// takes reports whether a function can be called with that many arguments.
func (r *Resolver) takes(d def, callee *value, count int) bool {
	detail := d.detail()
	if count < 0 || !d.is(facts.Counted) {
		return true
	}
	count += receiverCount(d, callee)
	return count >= int(detail.Required) && (count <= int(detail.Params.Len) || d.is(facts.Variadic))
}

// choose returns the overloads that a call may mean. It never returns none.
func (r *Resolver) choose(defs []def, callee *value, args arguments) []def {
	defs = prefer(defs, func(d def) bool { return r.takes(d, callee, args.count) })
	if len(defs) == 1 || r.areOne(defs) && defs[0].unit.rules.Overloads {
		return defs
	}
	fits := map[def][]fit{}
	for _, d := range defs {
		for i := range max(min(args.count, maxChoices), len(args.values)) {
			wanted := r.paramOf(d, i+receiverCount(d, callee))
			if i+receiverCount(d, callee) < 0 {
				wanted = r.stated(d, d.receiver())
			}
			if callee != nil {
				wanted = callee.env.apply(wanted)
			}
			given := (&value{args: args.values}).arg(i)
			suits := r.fit(d.unit.rules, wanted, given)
			// An array may stand for all the arguments of a variadic parameter.
			if d.is(facts.Variadic) && i == args.count-1 && i+receiverCount(d, callee) == int(d.detail().Params.Len)-1 && isLibrarys(given) && len(given.args) == 1 {
				suits = max(suits, r.fit(d.unit.rules, wanted, given.args[0]))
			}
			fits[d] = append(fits[d], suits)
		}
	}
	defs = prefer(defs, func(d def) bool { return !slices.Contains(fits[d], noFit) })
	// One overload beats another if it certainly fits each argument at least as well, and one better.
	beats := func(a, b def) (better bool) {
		if r.comesFirst(b, a) {
			return false
		} else if r.comesFirst(a, b) && args.count >= 0 && !slices.Contains(fits[a], mayFit) {
			return true
		}
		for i, own := range fits[a] {
			switch other := fits[b][i]; {
			case own == exactFit, own > mayFit && other > mayFit && own >= other:
				better = better || own > other
			case own != other || !same(r.paramOf(a, i), r.paramOf(b, i)):
				return false
			}
		}
		plain := func(d def) bool {
			return !d.is(facts.Variadic) && (args.count < 0 || int(d.detail().Params.Len) <= args.count)
		}
		return better || plain(a) && !plain(b) || plain(a) == plain(b) && a.detail().TypeParams.Len < b.detail().TypeParams.Len
	}
	if len(defs) > maxChoices {
		return defs
	}
	all := defs
	return prefer(defs, func(d def) bool { return !slices.ContainsFunc(all, func(other def) bool { return beats(other, d) }) })
}

// comesFirst reports whether an overload that applies wins however well another fits: it is new in a
// type, and the other is inherited or only overrides.
func (r *Resolver) comesFirst(a, b def) bool {
	if !a.is(facts.Hiding) || a.is(facts.Extension) || b.is(facts.Extension) {
		return false
	}
	own, other := r.owner(a), r.owner(b)
	if sameType(own, other) {
		return !b.is(facts.Hiding)
	}
	return own.is(instance) && r.ancestors(own).find(other) != nil
}

func (r *Resolver) fit(rules *facts.Rules, wanted, given *value) fit {
	return r.fitWithin(rules, wanted, given, 3)
}

func (r *Resolver) fitWithin(rules *facts.Rules, wanted, given *value, depth int) fit {
	switch {
	case wanted == nil || depth == 0:
		return mayFit
	case wanted.kind == typeParam:
		if given.is(typeParam) && given.name == wanted.name {
			return exactFit
		}
		if wanted.of == nil {
			return anyFit + 1
		}
		return min(r.fitWithin(rules, wanted.of, given, depth-1), anyFit+2)
	case wanted.kind == either:
		best := noFit
		for _, choice := range wanted.args {
			best = max(best, r.fitWithin(rules, choice, given, depth-1))
		}
		return best
	case takesAny(rules, wanted):
		if given.is(instance, foreign) && typeName(given) == typeName(wanted) {
			return exactFit
		}
		return anyFit
	case given.is(typeParam) && given.of != nil:
		return r.fitWithin(rules, wanted, given.of, depth-1)
	case given.is(lambda, function):
		signature := r.signatureOf(wanted)
		if signature != nil && given.is(lambda) && len(signature.args) != len(given.args) && !rules.DuckTyped ||
			signature == nil && (wanted.is(instance) && !wanted.defs[0].isAbstractType() || rules.Converts[typeName(wanted)] != "") {
			return noFit
		}
		return mayFit
	case !given.is(instance, foreign) || !wanted.is(instance, foreign):
		return mayFit
	}
	named := r.fitByName(rules, wanted, given)
	for i, arg := range wanted.args {
		if named == exactFit && len(given.args) == len(wanted.args) {
			inner := r.fitWithin(rules, arg, given.args[i], depth-1)
			named = min(named, max(inner, min(inner*exactFit, exactFit-1)))
		}
	}
	return named
}

func typeName(v *value) string {
	if v.is(instance) {
		return v.defs[0].name()
	}
	return v.name
}

func isLibrarys(v *value) bool { return v.is(foreign) || v.is(instance) && v.defs[0].unit.isPrelude }

func takesAny(rules *facts.Rules, wanted *value) bool {
	return isLibrarys(wanted) && slices.Contains(strings.Fields(rules.Converts[""]), typeName(wanted))
}

// fitByName compares two types without their arguments.
func (r *Resolver) fitByName(rules *facts.Rules, wanted, given *value) fit {
	if sameType(wanted, given) {
		return exactFit
	}
	isOpen := true
	if given.is(instance) {
		ancestors := r.ancestors(given)
		if ancestor := ancestors.find(wanted); ancestor != nil {
			// Of two bases, that which has more of its own is the nearer.
			if ancestor.is(instance) {
				return exactFit/2 + fit(len(r.ancestors(ancestor).types))
			}
			return exactFit / 2
		}
		isOpen = ancestors.open
	}
	// The types that Converts lists are closed: nothing extends them, and it has all their conversions.
	targets, isListed := rules.Converts[typeName(given)]
	_, wantsListed := rules.Converts[typeName(wanted)]
	switch at := slices.Index(strings.Fields(targets), typeName(wanted)); {
	case isLibrarys(given) && isLibrarys(wanted) && at >= 0:
		return exactFit/2 - fit(at)
	case isLibrarys(given) && isLibrarys(wanted):
		if isListed && (wantsListed || !rules.ConvertsFreely) || wantsListed && !rules.ConvertsFreely || takesAny(rules, given) {
			return noFit
		}
	case rules.DuckTyped, rules.ConvertsFreely && !wanted.is(instance) == !given.is(foreign) && isOpen:
	case rules.ConvertsFreely && r.converts(wanted, given):
	case !isLibrarys(wanted) && !slices.Contains(r.basesOrNil(given), nil), !isOpen, wantsListed:
		return noFit // A library's type extends none of the project's.
	}
	return mayFit
}

func (r *Resolver) basesOrNil(v *value) []*value {
	if !v.is(instance) {
		return nil
	}
	return r.bases(v.defs)
}

// converts reports whether either of two types declares a conversion.
func (r *Resolver) converts(a, b *value) bool {
	for _, v := range []*value{a, b} {
		if v.is(instance) && slices.ContainsFunc(v.defs, func(d def) bool { return d.is(facts.Converting) }) {
			return true
		}
	}
	return false
}

// areOne reports whether some functions are declarations of the same one.
func (r *Resolver) areOne(defs []def) bool {
	return !slices.ContainsFunc(defs[1:], func(d def) bool { return !r.isSame(defs[0], d) })
}

// isSame reports whether two definitions of one name in one namespace declare the same thing, as a
// prototype and its body do, or the variants for two platforms.
func (r *Resolver) isSame(a, b def) bool {
	rules := a.unit.rules
	switch {
	case a == b:
		return true
	case rules.Preprocessed && a.kind().IsType() && b.kind().IsType() && a.is(facts.Detached) != b.is(facts.Detached):
		return true // A template and its specialization.
	case rules.Preprocessed && a.unit != b.unit && (a.is(facts.Private) || b.is(facts.Private)),
		// Two templates with bodies differ in their constraints, if in nothing else.
		rules.Preprocessed && isCallable(a) && isBody(a) && isBody(b) && a.detail().TypeParams.Len > 0,
		rules.Selectors && a.is(facts.Class) != b.is(facts.Class):
		return false
	case a.is(facts.Private) && b.is(facts.Private) && a.unit != b.unit, a.is(facts.Detached) || b.is(facts.Detached):
		return false
	case a.is(facts.Explicit) && b.is(facts.Explicit):
		own, other := r.valuesOf(r.frameOf(a.unit), a.detail().Bases), r.valuesOf(r.frameOf(b.unit), b.detail().Bases)
		if !slices.EqualFunc(own, other, sameType) {
			return false
		}
	case a.is(facts.Explicit) != b.is(facts.Explicit) && a.detail().Bases.Len != b.detail().Bases.Len && a.kind().Callable():
		return false
	}
	switch {
	case rules.DuckTyped:
		return a.is(facts.Class) == b.is(facts.Class)
	case a.kind().Callable() && b.kind().Callable():
		return !rules.Overloads || r.paramsAgree(a, b, false) && a.detail().TypeParams.Len == b.detail().TypeParams.Len &&
			(!a.is(facts.Extension) || r.typesAgree(r.stated(a, a.receiver()), r.stated(b, b.receiver()), false))
	case a.kind().IsType() && b.kind().IsType():
		return a.is(facts.Alias) == b.is(facts.Alias) && (rules.Reach != facts.Namespaces || a.symbol().Prototype || b.symbol().Prototype ||
			a.unit == b.unit && a.detail().TypeParams.Len == b.detail().TypeParams.Len || slices.Contains(r.parts(a), b))
	}
	return a.kind().Callable() == b.kind().Callable() && a.kind().IsType() == b.kind().IsType() || isAccessor(a, b) || isAccessor(b, a) ||
		a.kind() == lang.Macro && !b.definition().IsMember() && rules.Reach == facts.Namespaces ||
		b.kind() == lang.Macro && !a.definition().IsMember() && rules.Reach == facts.Namespaces
}

// isAccessor reports whether a method is the one that a field also stands for.
func isAccessor(method, field def) bool {
	return field.kind() == lang.Field && field.is(facts.Getter) && method.kind().Callable() && method.detail().Params.Len == 0
}

// sameSignature reports whether one member could override another of its name.
func (r *Resolver) sameSignature(a, b def) bool {
	x, y := a.detail(), b.detail()
	rules := a.unit.rules
	switch {
	case a.is(facts.Class) != b.is(facts.Class):
		return false
	case rules.DuckTyped:
		return true
	case a.kind().Callable() != b.kind().Callable():
		return a.is(facts.Getter) || b.is(facts.Getter)
	case rules.Overloads:
		return r.paramsAgree(a, b, true)
	}
	return !rules.Structural || x.Params.Len == y.Params.Len && (x.Shape == y.Shape || x.Shape == 0 || y.Shape == 0)
}

// paramsAgree reports whether two functions have the same parameters. If loose, a type parameter of
// a type around them agrees with anything.
func (r *Resolver) paramsAgree(a, b def, loose bool) bool {
	if !a.is(facts.Counted) || !b.is(facts.Counted) {
		return true
	}
	if a.detail().Params.Len != b.detail().Params.Len || a.is(facts.Variadic) != b.is(facts.Variadic) && !loose {
		return false
	}
	for i := range int(a.detail().Params.Len) {
		own, other := r.paramOf(a, i), r.paramOf(b, i)
		// Within one type, its parameters K and V are two types.
		areSiblings := a.unit == b.unit && a.symbol().Parent == b.symbol().Parent && a.symbol().Parent >= 0 && a.detail().TypeParams.Len == 0
		if !r.typesAgree(own, other, loose) || areSiblings && own.is(typeParam) && other.is(typeParam) && own.name != other.name {
			return false
		}
	}
	return a.detail().Shape == b.detail().Shape || a.detail().Shape == 0 || b.detail().Shape == 0
}

func (r *Resolver) typesAgree(a, b *value, loose bool) bool {
	switch {
	case a == nil || b == nil:
		return a == b || loose
	case a.is(typeParam) || b.is(typeParam):
		return a.kind == b.kind || loose
	case !sameType(a, b) && (a.is(instance, foreign) || a.kind != b.kind):
		return false
	}
	return loose && len(a.args) != len(b.args) ||
		slices.EqualFunc(a.args, b.args, func(x, y *value) bool { return r.typesAgree(x, y, loose) })
}
