package resolve

import (
	"path"
	"slices"

	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/lang"
)

// follows reports whether a convention holds for a definition, whatever its name.
func (d def) follows(c *facts.Convention) bool {
	switch {
	case d.unit.language.Name != c.In || !d.definition().IsMember() || d.kind().IsType() || d.kind().Callable() != c.Method:
		return false
	case c.Needs != 0:
		return d.is(c.Needs)
	}
	return !d.is(facts.Private) && (!c.NoParams || d.detail().Params.Len == 0)
}

// Follows reports whether a convention holds for a definition.
func (r *Resolver) Follows(d Definition, c *facts.Convention) bool {
	return c.UsedName(d.Name) != "" && r.def(d).follows(c)
}

// usedMember is ownMember for code in a unit, which may name the member by a convention.
func (r *Resolver) usedMember(from *unit, v *value, name string, space facts.Space) result {
	own := r.ownMember(v, name, space)
	// A private field yields to its getter, and an accessor that is generated may implement an abstract one.
	isHidden := own.defs != nil && own.defs[0].is(facts.Private) && own.defs[0].unit != from
	isAbstract := own.defs != nil && own.defs[0].is(facts.Abstract)
	if from.isPrelude || (own.defs != nil || own.value != nil) && !isHidden && !isAbstract {
		return own
	}
	for i := range from.rules.Conventions {
		if c := &from.rules.Conventions[i]; c.Space == space && !c.Guess && c.IsUsedBy(from.language.Name) {
			if res := r.byConvention(v, name, c); res.defs != nil {
				if isAbstract {
					res.defs = union(res.defs, own.defs...)
				}
				return res
			}
		}
	}
	return own
}

// byConvention finds the member of a value that a name stands for.
func (r *Resolver) byConvention(v *value, name string, c *facts.Convention) result {
	declared, space := c.DeclaredName(name), facts.Data
	if declared == "" || c.UsedName(declared) != name {
		return result{}
	}
	if c.Method {
		space = facts.Code
	}
	found := r.ownMember(v, declared, space)
	res := result{defs: keep(found.defs, func(d def) bool { return d.follows(c) }), certainty: Certain}
	switch {
	case len(res.defs) == 0:
		return result{}
	case !c.Typed:
	case !c.Method:
		res.value = &value{kind: lambda, of: found.value}
	case found.value.is(function):
		res.value = r.resultOf(res.defs[0], found.value, nil)
	}
	return res
}

// CouldFollow reports whether a reference that does not certainly mean a definition may be a use of it
// by a convention. Its name is taken to fit.
func (b *Body) CouldFollow(e facts.Expr, target Definition, c *facts.Convention) bool {
	n, m, d := &b.Facts.Nodes[b.Facts.Subject(e)], b.Meaning(e), b.resolver.def(target)
	isBare := n.Op == facts.Name || n.Op == facts.Implicit
	switch {
	case !d.follows(c):
		return false
	case !c.IsUsedBy(b.File.Language().Name): // A template.
		return !isBare && m.Certainty == Unknown
	case n.Op != facts.Unplaced && n.Space != c.Space:
		return false
	case m.Certainty == Unknown || m.Open:
		return !isBare || b.File.Language().Rules.ImplicitSelf
	}
	// It means the getter beside a setter, and may be a write.
	return c.Guess && slices.ContainsFunc(m.defs, func(other def) bool { return other.unit == d.unit && other.symbol().Parent == target.Parent })
}

// fixture finds the nearest fixture of a name: in the classes around a symbol, in its file, and then
// in the fixture files of its folder and of those above.
func (r *Resolver) fixture(u *unit, scope int, name string) result {
	var res result
	offers := func(in *unit, holder int) bool {
		res = r.exported(in, holder, name, facts.Injected)
		// A fixture that asks for its own name means the one that it overrides.
		return len(res.defs) > 0 && !slices.Contains(res.defs, def{u, scope})
	}
	for s := scope; s >= 0; s = u.symbols[s].Parent {
		if u.symbols[s].Kind == lang.ClassKind && slices.ContainsFunc(r.ancestors(r.symbol(def{u, s}, facts.Type).value).types, func(t *value) bool {
			return t.is(instance) && offers(t.defs[0].unit, t.defs[0].n)
		}) {
			return res
		}
	}
	if offers(u, -1) {
		return res
	}
	for folder := u.folder; ; folder = path.Dir(folder) {
		if f, ok := r.View.Find(path.Join(folder, u.rules.FixtureFile)); ok && f.Skip() == "" && offers(r.unit(f), -1) {
			return res
		}
		if folder == path.Dir(folder) {
			return result{}
		}
	}
}
