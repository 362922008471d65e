package xref

func pythonLocal(s *source, i int) (binding, bool) {
	open, f := s.outer(i), s.function(s.line(i))
	first := s.listStart(i)
	if s.kind(open) == '(' && first == open+1 && s.is(s.pair(open)+1, "in") {
		// The names of "for (a, b) in" and "for n, (a, b) in".
		if first, open = open, s.outer(open); s.kind(first-1) == ',' {
			first = s.listStart(first - 2)
		}
	}
	switch {
	case s.kind(open) == '(' && s.is(open-2, "def") && s.isKind(i-1, "(,*"):
		return local(i, scope{s.pair(open), s.extent(f).last})
	case s.is(first-1, "lambda") || s.kind(i-1) == '*' && s.is(i-2, "lambda"):
		return local(i, scope{i, s.lambdaEnd(i)})
	case s.is(first-1, "for") && open >= 0:
		return local(i, scope{open, s.pair(open)})
	case s.is(first-1, "for"), s.kind(i+1) == walrus, s.is(i-1, "as") && s.importAt(i) == nil:
	case open < 0 && s.startsLine(first) && (s.kind(s.afterList(i)) == '=' || s.kind(i+1) == ':' && !s.startsLine(i+2)):
	default:
		return binding{}, false
	}
	// An assignment anywhere in a function makes the name local to all of it, unless it is declared not to.
	whole := s.extent(f)
	for _, j := range s.occurrencesOf(s.name(i)) {
		if whole.first <= j && j < i && s.is(s.listStart(j)-1, "global", "nonlocal") {
			return binding{}, false
		}
	}
	return local(i, whole)
}

// lambdaEnd returns the last token of the lambda that has a parameter at i.
func (s *source) lambdaEnd(i int) int {
	end, inBody := s.statementEnd(i), false
	for j := i; j < end; j = s.after(j) {
		switch {
		case s.kind(j) == ':':
			inBody = true
		case s.is(j, "lambda"):
			inBody = false
		case s.kind(j) == ',' && inBody:
			return j
		}
	}
	return end - 1
}

// pythonKey reads the name in f(name=value). It may set a field of a data class.
func pythonKey(_ *resolver, s *source, i int) (meaning, bool) {
	open := s.outer(i)
	if s.kind(open) != '(' || s.kind(i+1) != '=' || !s.isKind(i-1, "(,") || s.is(open-2, "def") {
		return meaning{}, false
	}
	return meaning{kind: label}, true
}
