package xref

import (
	"slices"

	"stele-context/internal/extract/lang"
)

// mayStillMean reports whether the word at i could be the target although it was read as something
// else, because only a compiler, or running the code, would choose between the two.
func (r *resolver) mayStillMean(s *source, i int, m meaning, target Definition) bool {
	unqualified := s.kind(i-1) != dot
	if unqualified && r.importsAlso(s, i, m, target) {
		return true
	}
	if m.kind != defined {
		// A call passes over a variable that cannot be called.
		passesOver := s.in("kotlin") || s.in("swift") || s.in("ruby")
		return passesOver && m.source != nil && m.at != i && target.Kind.Callable() && s.kind(i+1) == '('
	}
	used := m.defs[0]
	switch {
	case r.mayDispatch(used, target), !s.dialect.strict && mayBeSame(used, target):
		return true
	case used.isEmbedded():
		// The field has its type's name, and is renamed with it.
		home := r.read(used.File)
		return slices.ContainsFunc(r.typeNamedAt(home, home.nameOf[used.Index]), target.Is)
	case s.in("csharp") && target.Kind.IsType():
		return unqualified && !used.Kind.IsType() && !used.Kind.Callable() // Color Color { get; }
	case s.in("cpp") && used.Kind == lang.Function && target.Kind == lang.Function:
		return used.Owner == target.Owner // Overloads may lie in different files.
	case s.dialect.overloads && used.Kind.Callable() && target.Kind.Callable():
		// The arguments may fit only an inherited overload, or one further out.
		if target.isMember() {
			return r.overrides(used, target)
		}
		return unqualified && s.in("jvm") && target.File.Package() == s.Package
	}
	return false
}

// importsAlso reports whether the file imports the target under a name that it gives another meaning
// too, as in the two branches of an if or a try.
func (r *resolver) importsAlso(s *source, i int, m meaning, target Definition) bool {
	isLocal := m.source != nil && s.function(s.line(m.at)) >= 0
	if s.in("js") || m.kind == label || isLocal || s.importAt(i) != nil || m.kind == defined && m.defs[0].isMember() && !s.dialect.overloads {
		return false
	}
	for _, imp := range s.Imports {
		if f := s.function(imp.Line); f >= 0 && f != s.function(s.line(i)) {
			continue
		}
		for _, b := range bindingsOf(imp) {
			if b.Alias == "" && s.is(i, b.Name) && slices.ContainsFunc(r.imported(s, imp, b.Name).defs, target.Is) {
				return true
			}
		}
	}
	return false
}

// mayBeSame reports whether two definitions may be one thing: a prototype and its body, overloads
// that only argument types tell apart, or a type and its constructor.
func mayBeSame(a, b Definition) bool {
	return a.Owner == b.Owner && (a.Prototype != b.Prototype || a.Owner != "" && a.File.Package() == b.File.Package()) ||
		a.Kind.IsType() && b.Owner == a.Name
}

// changesType reports whether the variable declared at i, whose value is of type t, is given one of
// another type elsewhere in its function.
func (r *resolver) changesType(s *source, i int, t meaning) bool {
	if !s.dialect.dynamic || s.kind(i+1) != '=' || len(t.defs) == 0 || r.comparing {
		return false
	}
	// The other values may use this variable or more like it, and comparing those too would multiply the work.
	r.comparing = true
	defer func() { r.comparing = false }()
	const maxAssignments = 8
	within, tried := s.extent(s.function(s.line(i))), 0
	for _, j := range s.occurrencesOf(s.name(i)) {
		if j == i || j < within.first || j > within.last || s.kind(j+1) != '=' || !s.startsLine(j) && !s.isKind(j-1, "){") && !s.is(j-1, "else") {
			continue
		}
		if s.function(s.line(j)) != s.function(s.line(i)) {
			continue
		}
		if tried++; tried > maxAssignments {
			break
		}
		if differ(t, r.valueAt(s, j+2, 0)) {
			return true
		}
	}
	return false
}

// canMean reports whether a declaration is of the sort that the word at i asks for. Java keeps methods
// apart from variables, and C its tags.
func (s *source) canMean(i int, kind lang.Kind) bool {
	switch {
	case s.in("java") && s.kind(i+1) == '(':
		return kind.Callable() || kind.IsType() || kind == lang.EnumMember
	case s.in("c") && s.is(i-1, "struct", "union", "enum"):
		return kind.IsType()
	}
	return true
}
