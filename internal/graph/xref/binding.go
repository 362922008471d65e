package xref

import "stele-context/internal/extract/lang"

// A binding is a declaration of a name within one file.
type binding struct {
	scope
	at int
	// symbol is the outline's symbol for it, or -1 for a variable or parameter.
	symbol int
}

func local(at int, visible scope) (binding, bool) { return binding{visible, at, -1}, true }

// bindingsOf lists the declarations of a name, in order.
func (s *source) bindingsOf(name string) []binding {
	if found, ok := s.bindings[name]; ok {
		return found
	}
	var found []binding
	for _, i := range s.occurrencesOf(name) {
		if n, ok := s.declared[i]; ok {
			if visible, ok := s.symbolScope(n, i); ok {
				found = append(found, binding{visible, i, n})
			}
		} else if s.kind(i-1) != dot {
			if b, ok := s.dialect.local(s, i); ok {
				found = append(found, b)
			}
		}
	}
	s.bindings[name] = found
	return found
}

// occurrencesOf lists the tokens that are one word. The first few words are sought, and after that
// it pays to list them all.
func (s *source) occurrencesOf(name string) (found []int) {
	const fewWords = 12
	if len(s.bindings) < fewWords {
		for i, t := range s.tokens {
			if int(t.end-t.start) == len(name) && string(s.text[t.start:t.end]) == name {
				found = append(found, i)
			}
		}
		return found
	}
	if s.wordsAt == nil {
		s.wordsAt = map[string][]int32{}
		text := string(s.text)
		for i, t := range s.tokens {
			if t.kind == word {
				s.wordsAt[text[t.start:t.end]] = append(s.wordsAt[text[t.start:t.end]], int32(i))
			}
		}
	}
	for _, i := range s.wordsAt[name] {
		found = append(found, int(i))
	}
	return found
}

// symbolScope returns where a symbol can be named without a qualifier.
func (s *source) symbolScope(n, at int) (scope, bool) {
	d := s.definition(n)
	switch {
	case d.Kind == lang.EnumMember && s.in("c") && d.Parent >= 0:
		return s.extent(s.Symbols[d.Parent].Parent), true
	case d.Kind == lang.Module && d.Prototype:
		return scope{}, false // Rust's "mod x;" is an import.
	case d.Name == d.Owner:
		return scope{}, false // A constructor's name means its type.
	case d.isMember() && (d.Parent < 0 || !s.dialect.implicitSelf && !s.dialect.braceless && d.Kind != lang.EnumMember):
		return scope{}, false
	}
	if whole, ok := s.jsPattern(at); ok && s.is(whole-1, "const", "let", "var") {
		at = whole
	}
	return s.block(at, d.Parent), true
}

// bindingAt returns the declaration that the word at i refers to, with any others of the same
// scope if it is a symbol: overloads, or one for each platform.
func (s *source) bindingAt(i int) (best binding, symbols []Definition, ok bool) {
	all := s.bindingsOf(s.name(i))
	sees := func(b binding) bool {
		if i < b.first || b.last < i {
			return false
		}
		kind := lang.Variable
		if b.symbol >= 0 {
			kind = s.Symbols[b.symbol].Kind
		}
		if !s.canMean(i, kind) {
			return false
		}
		if b.symbol < 0 || s.dialect.implicitSelf || !s.dialect.braceless || !s.definition(b.symbol).isMember() {
			return true
		}
		// A Python class body sees its own earlier names, and its methods' bodies do not.
		f := s.function(s.line(i))
		return b.at < i && s.line(b.at) < s.line(i) && (f < s.Symbols[b.symbol].Parent || s.line(i) < s.Symbols[f].Line)
	}
	for _, b := range all {
		if b.at == i {
			best, ok = b, true
			break
		}
		if sees(b) && (!ok || b.first > best.first || b.first == best.first && s.line(b.at) < s.line(i)) {
			best, ok = b, true
		}
	}
	for _, b := range all {
		if ok && best.symbol >= 0 && b.symbol >= 0 && b.scope == best.scope && s.canMean(i, s.Symbols[b.symbol].Kind) {
			symbols = append(symbols, s.definition(b.symbol))
		}
	}
	return best, symbols, ok
}

// commonLocal knows the ways to declare a variable that most languages share.
func commonLocal(s *source, i int) (binding, bool) {
	open := s.outer(i)
	f := s.function(s.line(i))
	if f < 0 {
		return binding{}, false
	}
	typed := s.dialect.types == beforeName && s.endsType(i-1) && (s.isKind(i+1, "=;,):") || s.is(i+1, "in"))
	if s.kind(open) == '(' && s.beforeAngles(open-1) == s.nameOf[f] {
		first := s.isKind(i-1, "(,") || s.isKind(i-1, "*&") && s.isKind(i-2, "(,*") || s.is(i-1, "mut") || s.kind(i-1) == word && s.kind(i+1) == ':'
		if typed || s.dialect.types != beforeName && first && s.isKind(i+1, ":,)=") && !s.inAngles(i) {
			return local(i, scope{s.pair(open), s.extent(f).last})
		}
		return binding{}, false
	}
	keyword := s.is(i-1, "let", "var", "val", "local", "for", "const") && !s.isKind(i+1, "(.{w*&<") ||
		s.is(i-1, "for") && s.is(i+1, "in") || s.is(i-1, "mut") && s.is(i-2, "let")
	assigned := s.kind(i+1) == '=' && s.startsLine(i) && (s.dialect.braceless && !s.dialect.colonIsDot || s.bytes(i)[0] == '$')
	switch {
	case assigned:
		return local(i, scope{s.statementEnd(i), s.extent(f).last})
	case keyword || typed:
		first := s.statementEnd(i)
		if !s.isKind(i+1, "=;") && s.kind(i+1) != ':' || s.kind(open) == '(' {
			first = i
		}
		return local(i, scope{first, s.block(i, f).last})
	}
	return binding{}, false
}

// endsType reports whether token i could be the end of the type in "T x".
func (s *source) endsType(i int) bool {
	for s.isKind(i, "*&?") && (s.touches(i) != s.touches(i+1) || s.isKind(i+1, "*&") || s.isKind(i-1, "*")) {
		i--
	}
	switch s.kind(i) {
	case word:
		return !s.is(i, "return", "else", "case", "goto", "throw", "new", "in", "is", "as", "await", "yield", "delete",
			"struct", "enum", "union", "class", "const", "instanceof", "ref", "out", "echo", "sizeof", "assert")
	case '>':
		return s.beforeAngles(i) != i
	}
	return s.kind(i) == ']' && s.kind(i-1) == '['
}

// inAngles reports whether token i lies in the type arguments of an item of its list.
func (s *source) inAngles(i int) bool {
	for j := i - 1; j > s.outer(i) && j > i-maxLookaround; j = s.before(j) {
		if s.kind(j) == '<' && s.afterAngles(j) > i {
			return true
		}
	}
	return false
}

// afterList returns the token past a, b, c when i is one of those names.
func (s *source) afterList(i int) int {
	end := i + 1
	for s.kind(end) == ',' && s.kind(end+1) == word && end < i+maxLookaround {
		end += 2
	}
	return end
}

// listStart returns the first of a, b, c when i is one of those names.
func (s *source) listStart(i int) int {
	first := i
	for s.kind(first-1) == ',' && s.kind(first-2) == word && first > i-maxLookaround {
		first -= 2
	}
	return first
}
