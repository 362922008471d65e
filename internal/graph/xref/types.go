package xref

import (
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
)

// Generic types whose members are, for our purpose, those of their first argument, and those that
// hold many of their last.
var (
	wrappers = strings.Fields(`Optional Type type Final ClassVar Annotated Awaitable Promise Readonly Partial Required
		NonNullable Box Arc Rc Pin Task unique_ptr shared_ptr`)
	containers = strings.Fields(`list List Sequence Iterable Iterator Collection set Set frozenset deque Array ReadonlyArray
		Vec vector IEnumerable IList ArrayList`)
)

// evaluate returns the type, or the module, of the expression that ends at token i. Of a call with
// several results it takes the nth.
func (r *resolver) evaluate(s *source, i, nth int) meaning {
	if !r.descend() {
		return meaning{}
	}
	defer r.ascend()
	open := s.pair(i)
	switch s.kind(i) {
	case word:
		if s.is(i, "super", "base", "parent") && !s.in("rust") && s.kind(i-1) != dot && len(s.bindingsOf(s.name(i))) == 0 {
			return r.superAt(s, i)
		}
		if s.isRubyNew(i) {
			return r.evaluate(s, i-2, 0)
		}
		return r.typeOf(r.resolve(s, i))
	case '!', '?':
		return r.evaluate(s, i-1, nth)
	case '>':
		if name := s.beforeAngles(i); name != i {
			if s.kind(name) == dot {
				name--
			}
			return r.evaluate(s, name, 0)
		}
	case '}':
		if s.dialect.types == afterName {
			return r.goLiteral(s, open)
		}
		if s.kind(open-1) == word && s.in("rust") {
			return r.evaluate(s, open-1, 0)
		}
	case ']':
		list := r.evaluate(s, open-1, 0)
		if list.lists > 0 && !s.isKind(open+1, ":") && !s.isKind(i-1, ":") {
			return list.element()
		}
		if list.lists > 0 {
			return list
		}
	case ')':
		return r.evaluateParens(s, open, nth)
	}
	return meaning{}
}

func (r *resolver) superAt(s *source, i int) meaning {
	for _, t := range r.selfAt(s, i) {
		return definedAs(r.bases(t))
	}
	return meaning{}
}

func (r *resolver) evaluateParens(s *source, open, nth int) meaning {
	callee := s.beforeAngles(open - 1)
	if s.kind(callee) == ']' && s.kind(s.before(callee)) == word && s.dialect.types == afterName {
		callee = s.before(callee) // Type arguments.
	}
	switch {
	case s.kind(callee) == dot && s.dialect.types == afterName: // x.(T)
		return r.typeAt(s, open+1)
	case s.kind(callee) != word || s.is(callee, "return", "await", "in", "of", "yield", "else") || s.startsLine(open):
		if s.isKind(callee, ")]") && !s.startsLine(open) {
			return meaning{}
		}
		return r.valueAt(s, open+1, 0)
	case s.is(callee, "super"):
		return r.superAt(s, callee)
	case s.isRubyNew(callee):
		return r.evaluate(s, callee-2, 0)
	case s.in("go") && s.is(callee, "new", "make") && s.kind(callee-1) != dot, s.in("python") && s.is(callee, "cast"):
		return r.typeAt(s, open+1)
	}
	return r.result(r.resolve(s, callee), nth)
}

func (s *source) isRubyNew(i int) bool { return s.in("ruby") && s.is(i, "new") && s.kind(i-1) == dot }

// result returns the type of what calling something gives.
func (r *resolver) result(callee meaning, nth int) meaning {
	if callee.kind == foreign && callee.defs != nil { // cls() and Self()
		return definedAs(callee.defs)
	}
	types := slices.DeleteFunc(slices.Clone(callee.defs), func(d Definition) bool { return !d.Kind.IsType() })
	if len(types) > 0 {
		return definedAs(types)
	}
	for _, d := range callee.defs {
		if d.Kind.Callable() {
			return r.returned(d, nth)
		}
	}
	return meaning{}
}

// typeOf returns what holds the members of a name.
func (r *resolver) typeOf(m meaning) meaning {
	switch {
	case m.source != nil:
		if t := r.stated(m.source, m.at); !r.changesType(m.source, m.at, t) {
			return t
		}
		return meaning{}
	case m.kind == foreign && m.defs != nil:
		return definedAs(m.defs)
	case m.kind == foreign || m.kind == module:
		return m
	case m.kind != defined:
		return meaning{}
	}
	holders := slices.DeleteFunc(slices.Clone(m.defs), func(d Definition) bool { return !d.Kind.IsType() && d.Kind != lang.Module })
	if len(holders) > 0 {
		return definedAs(holders)
	}
	d := m.defs[0]
	s := r.read(d.File)
	at := s.nameOf[d.Index]
	if d.Kind.Callable() {
		for i := s.firstOn(d.Start); i < at; i++ {
			if s.is(i, "get", "property", "cached_property") {
				return r.returned(d, 0)
			}
		}
		return m
	}
	if t := r.stated(s, at); r.changesType(s, at, t) {
		return meaning{}
	} else if t.kind != unknown {
		return t
	}
	return m // An object or table may have members of its own.
}

// stated returns the type that the declaration of the variable at i states or shows.
func (r *resolver) stated(s *source, i int) meaning {
	if !s.has(i) || !r.descend() {
		return meaning{}
	}
	defer r.ascend()
	next, nth := i+1, 0
	switch s.dialect.types {
	case afterName:
		next, nth = s.afterList(i), (i-s.listStart(i))/2
		if s.startsLine(next) || s.isKind(next, "s}") { // An embedded field.
			return r.typeOf(definedAs(r.typeNamedAt(s, i)))
		}
		if !s.isKind(next, "=d") {
			return r.typeAt(s, next)
		}
		if s.is(next+1, "range") {
			if nth == 0 {
				return meaning{}
			}
			return r.valueAt(s, next+2, 0).element()
		}
	case beforeName:
		if t := r.typeBefore(s, i); t.kind != unknown {
			return t
		}
	case afterColon:
		if s.isKind(next, "?!") {
			next++
		}
		if s.kind(next) == ':' && s.kind(s.outer(i)) != '[' && !s.is(i-1, "as") {
			return r.typeAt(s, next+1)
		}
		if s.is(i-1, "as") && s.kind(i-2) == ')' || s.is(i-1, "as") && s.is(s.firstOn(s.line(i)), "except") {
			return r.evaluate(s, i-2, 0)
		}
	}
	switch {
	case s.kind(i-1) == ',' && s.dialect.types != afterName:
	case s.isKind(next, "=d"):
		return r.valueAt(s, next+1, nth)
	case s.is(next, "in", "of", ":"):
		return r.valueAt(s, next+1, 0).element()
	}
	return meaning{}
}

func (r *resolver) typeNamedAt(s *source, i int) []Definition {
	if s.kind(i-1) == dot {
		return r.member(r.evaluate(s, i-2, 0), s.name(i)).defs
	}
	return r.typeNamed(s, s.name(i))
}

// valueAt returns the type of the expression that starts at i, if it is one chain of names and calls.
func (r *resolver) valueAt(s *source, i, nth int) meaning {
	for s.isKind(i, "&*") || s.is(i, "await", "try", "mut", "new") && s.kind(i+1) == word {
		i++
	}
	if s.dialect.types == afterName && (s.kind(i) == '[' || s.is(i, "map", "struct")) {
		return r.typeAt(s, i)
	}
	if !s.isKind(i, "w(") {
		return meaning{}
	}
	last := s.pair(i)
	for n := 0; n < maxLookaround; n++ {
		next := last + 1
		if call := s.afterAngles(next); s.kind(call) == '(' {
			next = call
		}
		switch {
		case s.kind(next) == dot && s.isKind(next+1, "w("):
			last = s.pair(next + 1)
		case s.isKind(next, "([") && !s.startsLine(next), s.kind(next) == '{' && s.touches(next):
			last = s.pair(next)
		case s.isKind(next, "!?") && s.touches(next):
			last = next
		case s.is(next, "as") && !s.dialect.braceless:
			return r.typeAt(s, next+1)
		case s.isKind(next, "a?<>+-*/%") || s.kind(next) == operator && !s.is(next, "||", "??") || s.is(next, "if") && !s.startsLine(next):
			return meaning{}
		case s.is(next, "||", "??", "or"):
			first, second := instance(r.evaluate(s, last, nth)), r.alternative(s, next+1)
			if differ(first, second) {
				return meaning{}
			}
			return first
		case s.kind(next) == ',' && nth > 0:
			return r.valueAt(s, next+1, nth-1)
		default:
			return instance(r.evaluate(s, last, nth))
		}
	}
	return meaning{}
}

// alternative is valueAt for the right side of an or, of which there may be very many in a row.
func (r *resolver) alternative(s *source, i int) meaning {
	if !r.descend() {
		return meaning{}
	}
	defer r.ascend()
	return r.valueAt(s, i, 0)
}

// differ reports whether two types are both known and are not the same.
func differ(a, b meaning) bool {
	return len(a.defs) > 0 && len(b.defs) > 0 && !a.defs[0].Is(b.defs[0])
}

// instance drops what is known only to be foreign: such a value may be an interface that holds one of ours.
func instance(t meaning) meaning {
	if t.kind == foreign {
		return meaning{}
	}
	return t
}

// typeAt reads the type that is written from token i on.
func (r *resolver) typeAt(s *source, i int) meaning {
	lists := 0
	for n := 0; n < maxDepth; n++ {
		switch {
		case s.isKind(i, "*&?") || s.is(i, "mut", "dyn", "impl", "readonly", "typeof", "const", "some", "any") && s.kind(i+1) == word:
			i++
		case s.kind(i) == '\'':
			i += 2 // A lifetime.
		case s.kind(i) == '[' && s.dialect.types == afterName, s.kind(i) == spread, s.is(i, "chan"):
			i, lists = s.after(i), lists+1
		case s.is(i, "map") && s.kind(i+1) == '[':
			i++
		case s.kind(i) == quoted:
			return listOf(definedAs(r.typeNamed(s, strings.Trim(s.name(i), `"'`))), lists)
		case s.kind(i) != word:
			return listOf(meaning{}, lists)
		case s.kind(i+1) == dot:
			i += 2
		case s.isKind(i+1, "[<") && s.is(i, wrappers...):
			i += 2
		case s.isKind(i+1, "[<") && s.is(i, containers...):
			i, lists = i+2, lists+1
		default:
			end := s.afterAngles(i + 1)
			for ; s.kind(end) == '[' && s.kind(end+1) == ']' && s.touches(end); end += 2 {
				lists++
			}
			if s.kind(end) == '|' && !s.is(end+1, "None", "null", "undefined") || s.kind(end) == '[' && s.kind(end+1) == quoted && !s.dialect.braceless {
				return meaning{}
			}
			return listOf(r.typeWord(s, i), lists)
		}
	}
	return meaning{}
}

func (r *resolver) typeWord(s *source, i int) meaning {
	if s.is(i, "Self", "this") {
		return definedAs(r.selfAt(s, i))
	}
	return definedAs(slices.DeleteFunc(slices.Clone(r.resolve(s, i).defs), func(d Definition) bool { return !d.Kind.IsType() }))
}

func listOf(t meaning, lists int) meaning {
	t.lists += lists
	return t
}

// typeBefore reads the type in "T name", given the name.
func (r *resolver) typeBefore(s *source, name int) meaning {
	i, lists := name-1, 0
	for s.kind(i) == dot && s.kind(i-1) == word { // The Owner in "T Owner::name".
		i -= 2
	}
	for s.isKind(i, "*&?]") || s.is(i, "const") {
		if s.kind(i) == ']' {
			lists++
		}
		i = s.before(i)
	}
	if i = s.beforeAngles(i); s.kind(i) != word {
		return meaning{}
	}
	if s.kind(i+1) == '<' {
		return listOf(r.typeAt(s, i), lists)
	}
	return listOf(r.typeWord(s, i), lists)
}

// returned returns the type of a function's nth result.
func (r *resolver) returned(f Definition, nth int) meaning {
	s := r.read(f.File)
	name, within := s.nameOf[f.Index], s.extent(f.Index)
	if name < 0 || !r.descend() {
		return meaning{}
	}
	defer r.ascend()
	if s.dialect.types == beforeName && !s.in("php") {
		return r.typeBefore(s, name)
	}
	open := name + 1
	for open < within.last && s.kind(open) != '(' && open < name+maxLookaround {
		open = max(s.after(open), s.afterAngles(open))
	}
	i := s.after(open)
	switch {
	case s.dialect.types == afterName:
		return r.goResult(s, i, nth)
	case s.is(i, "->") || s.kind(i) == ':' && !s.dialect.braceless:
		return r.typeAt(s, i+1)
	case s.kind(i) == arrow && s.kind(i+1) != '{':
		return r.valueAt(s, i+1, 0)
	}
	// With no stated type, a function's only return statement shows it.
	returns := slices.DeleteFunc(s.occurrencesOf("return"), func(i int) bool { return i < within.first || i > within.last })
	if len(returns) != 1 {
		return meaning{}
	}
	return r.valueAt(s, returns[0]+1, 0)
}

func (r *resolver) goResult(s *source, i, nth int) meaning {
	if s.kind(i) != '(' {
		return r.typeAt(s, i)
	}
	end := s.pair(i)
	for i++; nth > 0 && i < end; i = s.after(i) {
		if s.kind(i) == ',' {
			nth--
		}
	}
	if _, named := goLocal(s, i); named {
		return r.stated(s, i)
	}
	return r.typeAt(s, i)
}
