package xref

import (
	"path"
	"slices"

	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
)

// member returns what holder.name means.
func (r *resolver) member(holder meaning, name string) meaning {
	switch {
	case holder.kind == foreign && holder.defs == nil:
		return meaning{kind: foreign}
	case holder.kind == module:
		if m := r.inModule(holder, name); m.kind != unknown || holder.defs == nil {
			return m
		}
	}
	if holder.lists == 0 {
		for _, t := range r.lineage(holder.defs) {
			if defs := r.ownMembers(t, name); len(defs) > 0 {
				return definedAs(defs)
			}
		}
	}
	return meaning{kind: someMember}
}

// lineage returns types with all that they extend or embed, nearest first.
func (r *resolver) lineage(types []Definition) []Definition {
	const maxTypes = 32
	all := slices.Clone(types)
	for n := 0; n < len(all) && n < maxTypes; n++ {
		for _, base := range r.bases(all[n]) {
			if !slices.ContainsFunc(all, base.Is) {
				all = append(all, base)
			}
		}
	}
	return all
}

func (r *resolver) ownMembers(t Definition, name string) []Definition {
	d, typeName := dialectOf(t.File.Language()), LastSegment(t.Name)
	dir := path.Dir(t.File.Path())
	defs := r.named(name, func(f index.File) bool {
		switch {
		case f.ID == t.File.ID:
			return true
		case f.Language().Family != t.File.Language().Family:
			return false
		case d.reach == sameFolder:
			return f.InFolder(dir) && f.Package() == t.File.Package()
		}
		return d.openTypes
	})
	// The result is kept, and must not hold on to the namesakes of thousands of other types.
	var own []Definition
	for i := range defs {
		if m := &defs[i]; m.File.ID == t.File.ID && m.Parent == t.Index || LastSegment(m.Owner) == typeName && r.extends(*m, t) {
			own = append(own, *m)
		}
	}
	return own
}

// extends reports whether a member that names t as its owner, but lies outside it, is t's.
func (r *resolver) extends(m, t Definition) bool {
	s := r.outline(m.File)
	if m.Parent >= 0 && s.Symbols[m.Parent].Kind.IsType() {
		// A second declaration is the same type only where types are partial or can be reopened.
		return s.dialect.openTypes && s.dialect.reach != nowhere && s.Package == t.File.Package() && m.File.Language().Family != "c"
	}
	return s.dialect.reach == sameFolder || slices.ContainsFunc(r.typeNamed(s, LastSegment(t.Name)), t.Is)
}

// bases returns the types that a type extends, embeds or is another name for.
func (r *resolver) bases(t Definition) (bases []Definition) {
	if !t.Kind.IsType() || !r.descend() {
		return nil
	}
	defer r.ascend()
	s := r.read(t.File)
	name := s.nameOf[t.Index]
	if known, ok := s.bases[t.Index]; ok || name < 0 {
		return known
	}
	s.bases[t.Index] = nil // A type may be named in its own heading.
	add := func(i int) {
		for _, d := range r.resolve(s, i).defs {
			if d.Kind.IsType() {
				bases = append(bases, d)
			}
		}
	}
	for n := t.Index + 1; n < len(s.Symbols) && s.Symbols[n].Parent >= t.Index; n++ {
		if s.Symbols[n].Parent == t.Index && s.definition(n).isEmbedded() {
			add(s.nameOf[n])
		}
	}
	isGo, isPython := t.File.Language().Name == "go", t.File.Language().Name == "python"
	for i := name + 1; s.has(i) && s.line(i) <= t.HeadEnd && !s.isKind(i, "{;") && i < name+maxLookaround; {
		switch {
		case s.kind(i) == '|' && t.Kind == lang.Type, isGo && (s.isKind(i, "[(") && !s.touches(i) || s.is(i, "map", "func", "chan")):
			bases, i = nil, len(s.tokens) // A union or a container has other members than its parts.
		case s.kind(i) == '(' && isPython:
			i++
		case s.kind(i) == word && !s.isKind(i+1, ".=") && s.kind(i-1) != '=' || s.kind(i) == word && i <= name+2 && s.kind(i+1) != dot:
			add(i)
			i++
		case s.kind(i) == '<' && !s.dialect.braceless:
			i = max(i+1, s.afterAngles(i))
		default:
			i = s.after(i)
		}
	}
	if isGo && t.Kind == lang.Interface {
		within := s.extent(t.Index)
		for i := name + 3; i < within.last; i = s.after(i) {
			if s.kind(i) == word && (s.startsLine(i) || s.startsLine(i-2) && s.kind(i-1) == dot) && s.startsLine(i+1) {
				add(i)
			}
		}
	}
	s.bases[t.Index] = bases
	return bases
}

// owner returns the type that a member belongs to.
func (r *resolver) owner(m Definition) []Definition {
	s := r.outline(m.File)
	if m.Parent >= 0 && s.Symbols[m.Parent].Kind.IsType() {
		return []Definition{s.definition(m.Parent)}
	}
	if m.Owner == "" {
		return nil
	}
	return r.typeNamed(s, LastSegment(m.Owner))
}

// mayDispatch reports whether a use of one member may run another: the first is declared by an
// interface or by a base of the second's type.
func (r *resolver) mayDispatch(used, target Definition) bool {
	if !used.isMember() || !target.isMember() || used.File.Language().Name == "go" && (used.Kind != lang.Method || target.Kind != lang.Method) {
		return false
	}
	return r.overrides(target, used) || slices.ContainsFunc(r.owner(used), func(t Definition) bool {
		isShape := t.Kind == lang.Type && t.File.Language().Family == "js"
		return t.Kind == lang.Interface || t.Kind == lang.Trait || isShape || r.isProtocol(t)
	})
}

// overrides reports whether the type of one member extends that of the other.
func (r *resolver) overrides(member, inherited Definition) bool {
	if member.File.Language().Name == "go" {
		return false // Embedding does not override.
	}
	ancestors := r.lineage(r.owner(member))
	return slices.ContainsFunc(r.owner(inherited), func(t Definition) bool { return slices.ContainsFunc(ancestors, t.Is) })
}

func (r *resolver) isProtocol(t Definition) bool {
	if t.File.Language().Name != "python" {
		return false
	}
	s := r.read(t.File)
	return slices.ContainsFunc(s.occurrencesOf("Protocol"), func(i int) bool { return t.Head <= s.line(i) && s.line(i) <= t.HeadEnd })
}

// UsersOf returns the query for all that would feel a change to d: the uses of d and of its
// prototypes, or for a constructor the places that make its type.
func (p *Project) UsersOf(d Definition) Query {
	defer p.rest()
	r := p.resolvers[0]
	if d.Kind.Callable() && (d.Name == d.Owner || slices.Contains([]string{"__init__", "constructor", "initialize", "__construct"}, d.Name)) {
		if types := r.owner(d); len(types) > 0 {
			return Query{Targets: types, Constructs: true}
		}
	}
	family := d.File.Language().Family
	others := r.named(LastSegment(d.Name), func(f index.File) bool {
		return f.ID == d.File.ID || family == "c" && f.Language().Family == family
	})
	return Query{Targets: append([]Definition{d}, slices.DeleteFunc(others, func(other Definition) bool {
		return other.Is(d) || other.Owner != d.Owner || other.Prototype == d.Prototype
	})...)}
}
