package xref

import "stele-context/internal/extract/lang"

func goLocal(s *source, i int) (binding, bool) {
	open, first, end := s.outer(i), s.listStart(i), s.afterList(i)
	switch {
	case s.kind(end) == walrus:
		if !s.is(first-1, "if", "for", "switch") {
			return local(i, scope{s.statementEnd(end), s.goCaseEnd(i)})
		}
		body := s.goBody(end, true)
		last := s.pair(body)
		for s.is(last+1, "else") {
			last = s.pair(s.goBody(last+1, true))
		}
		return local(i, scope{min(body, s.statementEnd(end)), last})
	case s.is(first-1, "var", "const"), s.kind(open) == '(' && s.is(open-1, "var", "const") && s.startsLine(first):
		return local(i, scope{s.statementEnd(i), s.block(i, -1).last})
	case s.kind(open) == '(' && s.isKind(i-1, "(,") && s.goIsSignature(open):
		// In (a, b T) the names are followed by a type. In (T, pkg.U) and (List[T]) there are none.
		if s.isKind(end, "),.") || s.kind(end) == '[' && s.touches(end) || s.is(end-1, "func", "map", "chan", "struct", "interface") {
			break
		}
		body := s.goBody(open, false)
		return local(i, scope{body, s.pair(body)})
	}
	return binding{}, false
}

// goCaseEnd returns the last token of the block, or of the case clause, that holds i.
func (s *source) goCaseEnd(i int) int {
	last := s.block(i, -1).last
	for j := i; j < last && j < i+maxLookaround; j = s.after(j) {
		if s.is(j, "case", "default") {
			return j
		}
	}
	return last
}

// goIsSignature reports whether the parenthesis at open holds a receiver, parameters or results.
func (s *source) goIsSignature(open int) bool {
	words := 0
	for j, n := open-1, 0; n < 5 && s.isKind(j, "w)]") && !s.startsLine(j+1); j, n = s.before(j), n+1 {
		if s.is(j, "func") {
			return true
		}
		if s.kind(j) == word {
			words++
		}
		if words > 1 {
			break
		}
	}
	_, isMethod := s.declared[open-1]
	return isMethod
}

// goBody returns the brace that opens the body after a signature or a statement's header, or i.
func (s *source) goBody(i int, header bool) int {
	for j := i; s.has(j) && j < i+8*maxLookaround && !s.isKind(j, ")]}"); j = s.after(j) {
		if !header && j > i && (s.startsLine(j) || s.isKind(j, ",;=")) {
			break
		}
		// In a header, a composite literal touches its type and the body does not.
		if s.kind(j) == '{' && !s.is(j-1, "struct", "interface") && !(header && s.touches(j) && s.isKind(j-1, "w}")) {
			return j
		}
	}
	return i
}

// goKey reads the Name in T{Name: value}, and in a package clause.
func goKey(r *resolver, s *source, i int) (meaning, bool) {
	if s.is(i-1, "package") {
		return meaning{kind: foreign}, true
	}
	open := s.outer(i)
	if s.kind(i+1) != ':' || !s.isKind(i-1, "{,") || s.kind(open) != '{' || !s.touches(open) && !s.isKind(open-1, "{,:") {
		return meaning{}, false
	}
	literal := r.goLiteral(s, open)
	if literal.lists > 0 {
		return meaning{}, false // The key of a map is an expression.
	}
	if m := r.member(literal, s.name(i)); m.kind == defined && m.defs[0].Kind == lang.Field {
		return m, true
	}
	if len(literal.defs) > 0 && literal.defs[0].Kind == lang.Struct || s.kind(open-1) == '}' {
		return meaning{kind: label}, true
	}
	return meaning{}, true
}

// goLiteral returns the type of the composite literal whose brace is at open.
func (r *resolver) goLiteral(s *source, open int) meaning {
	if s.isKind(open-1, "{,:") { // Its type is left out, and is that of the outer literal's elements.
		if !r.descend() {
			return meaning{}
		}
		defer r.ascend()
		return r.goLiteral(s, s.outer(open)).element()
	}
	first := open
	for j := open - 1; s.isKind(j, "w.]*}") && s.touches(first); j = s.before(j) {
		first = min(j, s.pair(j))
	}
	if s.is(first-1, "struct") {
		for first--; s.isKind(first-1, "w]*") && s.touches(first); {
			first = min(first-1, s.pair(first-1))
		}
	}
	return r.typeAt(s, first)
}
