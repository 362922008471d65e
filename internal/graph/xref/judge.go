package xref

import (
	"slices"
	"strings"
)

type verdict uint8

const (
	ignored verdict = iota
	resolved
	guessed
	namesake
)

func (r *resolver) judge(h hunt, s *source, i int) verdict {
	if h.isShort {
		if s.usesShortNameAt(i) {
			return guessed
		}
		return ignored
	}
	if n, ok := s.declared[i]; ok {
		return r.judgeDeclaration(h, s, i, s.definition(n))
	}
	if s.in("ruby") && s.is(i-1, "def") && strings.HasSuffix(h.spelling, "=") {
		return ignored
	}
	if len(h.Targets) == 0 || !s.is(i, h.spelling) && !s.dialect.foldCase {
		return guessed
	}
	m := r.resolve(s, i)
	isMember := slices.ContainsFunc(h.Targets, Definition.isMember)
	switch {
	case h.Constructs && !s.constructsAt(i):
		return ignored
	case h.hits(m):
		return resolved
	case h.AllLanguages && s.file.Language().Family != h.Targets[0].File.Language().Family && m.kind != defined:
		return guessed
	case slices.ContainsFunc(h.Targets, func(t Definition) bool { return r.mayStillMean(s, i, m, t) }):
		return guessed
	case m.kind == defined, m.kind == foreign, m.kind == module, m.kind == label && !isMember:
		return namesake
	case m.kind == someMember && !isMember && s.in("go"):
		return namesake // Only a package's name can stand before its functions.
	}
	return guessed
}

// judgeDeclaration finds the declarations that a rename of a target must follow.
func (r *resolver) judgeDeclaration(h hunt, s *source, i int, d Definition) verdict {
	if slices.ContainsFunc(h.Targets, d.Is) {
		return ignored
	}
	if s.in("js") {
		// const {name} = module, and value.name = function.
		m, isUse := jsKey(r, s, i)
		if s.kind(i-1) == dot {
			m, isUse = r.member(r.evaluate(s, i-2, 0), d.Name), true
		}
		switch {
		case isUse && h.hits(m):
			return resolved
		case s.kind(i-1) == dot && slices.ContainsFunc(h.Targets, Definition.isMember):
			return guessed
		}
	}
	for _, target := range h.Targets {
		if d.isMember() && target.isMember() && d.Owner != target.Owner && r.overrides(d, target) {
			return guessed
		}
	}
	return ignored
}

// constructsAt reports whether the type at i is called, extended or imported under another name.
func (s *source) constructsAt(i int) bool {
	n := s.enclosing(s.line(i))
	extends := n >= 0 && s.Symbols[n].Kind.IsType() && s.line(i) <= s.Symbols[n].HeadEnd
	return extends || s.kind(s.afterAngles(i+1)) == '(' || s.is(i-1, "new") || s.isRubyNew(i+2) || s.is(i+1, "as")
}
