package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/imports"
	"stele-context/internal/index"
)

// A nameKey is a name as one scope of a unit sees it, or offers it.
type nameKey struct {
	unit  *unit
	scope int
	name  string
	space facts.Space
}

// lookUp finds a bare name, from a symbol outward.
func (r *Resolver) lookUp(u *unit, scope int, name string, space facts.Space) result {
	return remember(r, r.names, nameKey{u, scope, name, space}, func() result {
		r.consult(name)
		r.consult(u.path)
		if scope < 0 {
			return r.atTop(u, name, space)
		}
		if res := r.inScope(def{u, scope}, name, space); res.found() {
			return res
		}
		return r.lookUp(u, u.symbols[scope].Parent, name, space)
	})
}

// inScope finds a name in one symbol, and not around it.
func (r *Resolver) inScope(s def, name string, space facts.Space) result {
	u, kind := s.unit, s.kind()
	if res := r.bound(u, s.n, name, space, facts.Inside); res.found() {
		return res
	}
	var self *value
	switch {
	case kind == lang.Module:
		if res := r.fromNamespace(u, u.inside(s.n), u.homes[s.n], name, space); res.found() {
			return res
		}
		if u.rules.ImplicitSelf && s.detail().Bases.Len > 0 {
			self = &value{kind: instance, defs: r.parts(s)}
		}
	case kind.IsType() || kind == lang.Impl:
		if u.rules.ImplicitSelf {
			self = r.symbol(s, facts.Type).value
		}
	default:
		locals := keep(u.appendIn(nil, u.inside(s.n), name), func(d def) bool {
			return fits(space, d) && (u.rules.ImplicitSelf || !d.definition().IsMember())
		})
		if len(locals) > 0 {
			return r.meaningOf(locals, space, nil, nil)
		}
		if u.rules.ImplicitSelf {
			self = r.selfIn(s)
		}
		if u.rules.ImplicitSelf && s.is(facts.Detached) {
			if res := r.inAnonymous(s, name, space); res.found() {
				return res
			}
		}
	}
	if self != nil {
		if res := r.usedMember(u, self, name, space); res.defs != nil || res.value != nil {
			return res
		}
	}
	// A block for a library's type has its own members too.
	if u.rules.ImplicitSelf && kind == lang.Impl {
		if own := keep(slices.Collect(s.children), func(d def) bool { return d.name() == name && fits(space, d) }); len(own) > 0 {
			return r.meaningOf(own, space, self, nil)
		}
	}
	return r.opened(u, s.n, name, space, facts.Inside)
}

// inAnonymous finds a member of the anonymous class that has the member s.
func (r *Resolver) inAnonymous(s def, name string, space facts.Space) result {
	var own []def
	for _, i := range s.unit.find(lastPart(s.unit.homes[s.n]), name) {
		if d := (def{s.unit, int(i)}); d.is(facts.Detached) && d.detail().Shape == s.detail().Shape && fits(space, d) {
			own = append(own, d)
		}
	}
	var inherited result
	if base := instanceOf(eitherOf(r.valuesOf(r.frameOf(s.unit), s.detail().Bases))); base != nil {
		inherited = r.ownMember(base, name, space)
	}
	if own == nil && inherited.defs == nil && inherited.value == nil {
		return result{}
	} else if own == nil {
		return inherited
	}
	overloads := keep(inherited.defs, func(d def) bool {
		return d.kind().Callable() && !slices.ContainsFunc(own, func(other def) bool { return r.sameSignature(other, d) })
	})
	return r.meaningOf(slices.Concat(own, overloads), space, nil, nil)
}

// fromNamespace finds a name in a namespace or, where the language sees them, in those around it
// that lie inside another.
func (r *Resolver) fromNamespace(u *unit, inner, outer, name string, space facts.Space) result {
	for {
		if res := r.declared(u, inner, name, space); res.found() {
			return res
		}
		if inner = outerPart(inner); len(inner) <= len(outer) || !u.rules.OuterNamespaces {
			return result{}
		}
	}
}

func (r *Resolver) atTop(u *unit, name string, space facts.Space) result {
	own := keep(u.appendIn(nil, u.home, name), func(d def) bool { return fits(space, d) })
	if len(own) == 0 {
		if res := r.bound(u, -1, name, space, facts.Inside); res.found() {
			return res
		}
	}
	if res := r.fromNamespace(u, u.home, "", name, space); res.found() {
		return r.orImported(res, u, name, space)
	}
	if res := r.crateNamed(u, name, space); res.found() {
		return res
	}
	if res := r.opened(u, -1, name, space, facts.Inside); res.found() {
		return res
	}
	if u.rules.Reach == facts.Namespaces && u.home != "" {
		if res := r.declared(u, "", name, space); res.found() {
			return res
		}
	}
	if res := r.ambient(u, name, space); res.found() {
		return res
	}
	if res := r.inHost(u, name, space); res.found() {
		return res
	}
	if res := r.inShared(u, name, space); res.found() {
		return res
	}
	if res := r.byPackageName(u, name); res.found() {
		return res
	}
	if u.rules.Submodules && space == facts.Qualifier {
		if res := r.importOf(u, -1, name); res.value.is(imported) || res.value.is(library) && u.rules.Traits && !r.inPrelude(u, name, space).found() {
			return res
		}
	}
	if space == facts.Macro && !u.isPrelude {
		if res := r.macroNamed(u, u.path, name); res.found() {
			return res
		}
	}
	return r.undeclared(u, name, space)
}

// orImported adds to a file's own definitions what it imports under their name, as it may in the other
// branch of an if or a try.
func (r *Resolver) orImported(own result, u *unit, name string, space facts.Space) result {
	if !u.rules.DuckTyped || u.bindings[name] == nil {
		return own
	}
	if other := r.bound(u, -1, name, space, facts.Inside); other.defs != nil || other.value.is(imported) {
		return merge([]result{own, other})
	}
	return own
}

// undeclared gives the meaning of a name that no scope has. If the project defines one like it
// somewhere, it stays unknown: the way there may be one that was not understood.
func (r *Resolver) undeclared(u *unit, name string, space facts.Space) result {
	res := r.inPrelude(u, name, space)
	if !res.found() && u.rules.Traits && space == facts.Qualifier && isModuleName(name) {
		return res // Its crate was not understood, or a macro's caller has it.
	}
	if !res.found() && space != facts.Type && space != facts.Tag && u.rules.Reach == facts.Namespaces {
		res.value = &value{kind: namespace, name: name}
	}
	if u.isPrelude || u.rules.Reach == facts.Folders || len(r.holders(name, index.InName)) == 0 {
		if res.certainty = Outside; res.value == nil && (space == facts.Type || space == facts.Qualifier) {
			return r.libraryType(u, name, space)
		}
	} else if res.certainty = Unknown; res.value == nil && (space == facts.Type || space == facts.Qualifier && u.rules.Traits) && !r.isTypeName(u, name) {
		return r.libraryType(u, name, space)
	}
	return res
}

func (r *Resolver) isTypeName(from *unit, name string) bool {
	return slices.ContainsFunc(r.allNamed(from, name), func(d def) bool { return fits(facts.Type, d) || d.kind() == lang.Module })
}

// bound finds a name among the bindings of a scope. Of several, as in the branches of a try, all count.
func (r *Resolver) bound(u *unit, scope int, name string, space facts.Space, seen facts.Seen) result {
	var results []result
	for _, i := range u.bindings[name] {
		b := &u.facts.Bindings[i]
		if int(b.Scope) != scope || b.Seen&seen == 0 {
			continue
		}
		res := r.inSpace(r.frameOf(u), b.Expr, space)
		if res.found() {
			results = append(results, res)
		} else if op := u.facts.Nodes[b.Expr].Op; op != facts.Name && op != facts.Member {
			return res
		}
	}
	if len(results) == 1 {
		return results[0]
	}
	return merge(results)
}

// inSpace evaluates what a binding stands for, with its last name in the space of one use.
func (r *Resolver) inSpace(f *frame, e facts.Expr, space facts.Space) result {
	n := f.facts.Nodes[e]
	if n.Op != facts.Name && n.Op != facts.Member || n.Space == space {
		res := r.evaluate(f, e)
		if space == facts.Type {
			res.value = instanceOf(res.value)
		}
		return res
	}
	n.Space = space
	return r.evaluateNode(f, &n)
}

// opened finds a name among the members of all that a scope opens.
func (r *Resolver) opened(u *unit, scope int, name string, space facts.Space, seen facts.Seen) result {
	var variants []result
	for _, i := range slices.Backward(u.bindings[facts.All]) {
		b := &u.facts.Bindings[i]
		if int(b.Scope) != scope || b.Seen&seen == 0 {
			continue
		}
		source := r.valueOf(r.frameOf(u), b.Expr)
		switch res := r.member(u, source, name, space); {
		case u.rules.Traits && (res.defs != nil || res.found() && source.is(imported, namespace)):
			variants = slices.Insert(variants, 0, res)
		case res.defs != nil || res.value.is(imported):
			return res
		}
	}
	return mergeVariants(variants)
}

// byPackageName finds the import whose files declare a package of that name.
func (r *Resolver) byPackageName(u *unit, name string) result {
	for _, i := range u.bindings[facts.Declared] {
		e := u.facts.Bindings[i].Expr
		// A package's name is nearly always in its path, which spares resolving the other imports.
		spelled := strings.ReplaceAll(strings.ReplaceAll(u.facts.NameOf(e), "-", ""), "/", "")
		if !strings.Contains(spelled, name) && len(r.holders(name, index.InName)) > 0 {
			continue
		}
		res := r.evaluate(r.frameOf(u), e)
		if res.value.is(library) && strings.Contains(spelled, name) ||
			res.value.is(imported) && slices.ContainsFunc(res.value.module.files, func(f index.File) bool { return f.Package() == name }) {
			return res
		}
	}
	return result{}
}

// declared finds a name that a namespace holds, as a unit sees it.
func (r *Resolver) declared(from *unit, namespace, name string, space facts.Space) result {
	if from.rules.Preprocessed && !from.isPrelude {
		return r.declaredByText(from, r.inNamespace(from, namespace, name), space)
	}
	defs := keep(r.inNamespace(from, namespace, name), func(d def) bool {
		return fits(space, d) && (d.unit == from || !d.is(facts.Private))
	})
	// A file's own static function or macro hides those of others, and so does its own type.
	defs = prefer(defs, func(d def) bool { return d.unit == from && d.is(facts.Private) })
	if len(defs) > 1 && !slices.ContainsFunc(defs, func(d def) bool { return !d.kind().IsType() }) {
		defs = nearest(defs, from)
	}
	return r.meaningOf(defs, space, nil, nil)
}

// nearest sorts definitions by how much of its path a unit shares with them, bodies first.
func nearest(defs []def, from *unit) []def {
	shared := func(d def) (n int) {
		for n < min(len(from.path), len(d.unit.path)) && from.path[n] == d.unit.path[n] {
			n++
		}
		if d.symbol().Prototype {
			return -1
		}
		return n
	}
	return slices.SortedStableFunc(slices.Values(defs), func(a, b def) int { return shared(b) - shared(a) })
}

// inNamespace returns the definitions of a name in a namespace, from all the files that a unit
// shares it with.
func (r *Resolver) inNamespace(from *unit, namespace, name string) (defs []def) {
	if from.rules.Reach == facts.Modules || from.isPrelude {
		r.consult(name)
		return from.appendIn(nil, namespace, name)
	}
	holder := lastPart(namespace)
	if namespace == from.home && from.rules.Reach == facts.Folders || strings.Contains(holder, "@") {
		holder = ""
	}
	for _, u := range r.definers(from, holder, name, from.rules.Reach == facts.Folders) {
		defs = u.appendIn(defs, namespace, name)
	}
	return defs
}

// definers returns, by path, the units of a family that may define a name and that mention holder.
func (r *Resolver) definers(from *unit, holder, name string, sameFolder bool) (units []*unit) {
	const few = 3
	r.consult(name)
	ids := r.holders(name, index.InName)
	if sameFolder {
		ids = r.definersIn(from.folder, name)
	}
	if holder != "" && len(ids) > few {
		ids = intersect(ids, r.holders(holder, index.Anywhere))
	}
	r.Steps += len(ids) / 16
	for _, id := range ids {
		if f := r.View.File(id); f.Language().Family == from.language.Family {
			units = append(units, r.unit(f))
		}
	}
	slices.SortFunc(units, func(a, b *unit) int { return cmp.Compare(a.path, b.path) })
	return units
}

type namedKey struct{ family, folder, name string }

// allNamed returns every definition of a name that a unit's language could reach.
func (r *Resolver) allNamed(from *unit, name string) []def {
	key := namedKey{family: from.language.Family, name: name}
	if from.isInternal(name) {
		key.folder = from.folder
	}
	defs, ok := r.named[key]
	if !ok {
		for _, u := range r.definers(from, "", name, key.folder != "") {
			for i, other := range u.names {
				if other == name {
					defs = append(defs, def{u, i})
				}
			}
		}
		r.named[key] = defs
	}
	return defs
}

// inModule finds a name that an imported module offers.
func (r *Resolver) inModule(m *module, name string, space facts.Space) result {
	var variants []result
	for _, f := range m.files {
		if f.Skip() != "" {
			continue
		}
		if rules := &f.Language().Rules; rules.Reach != facts.Folders {
			if res := r.exported(r.unit(f), -1, name, space); res.found() && rules.Traits {
				variants = append(variants, res)
			} else if res.found() {
				return res
			}
		} else if f.Package() != "main" || len(m.files) == 1 {
			return r.inFolder(f, name, space)
		}
	}
	if variants != nil {
		return mergeVariants(variants)
	}
	if m.importer.Language().Rules.Submodules {
		sub := &module{importer: m.importer, imp: imports.Submodule(m.imp, name)}
		if res := r.moduleOf(sub); res.value.is(imported) && !slices.Equal(sub.files, m.files) || len(m.files) == 0 {
			return res
		}
	}
	return result{}
}

// inFolder finds a name at the top of the packages in a file's folder, without decoding that file.
func (r *Resolver) inFolder(f index.File, name string, space facts.Space) result {
	var defs []def
	for _, u := range r.definers(&unit{folder: path.Dir(f.Path()), language: f.Language()}, "", name, true) {
		if !strings.HasSuffix(u.home, "_test") {
			defs = u.appendIn(defs, u.home, name)
		}
	}
	return r.meaningOf(keep(defs, func(d def) bool { return fits(space, d) }), space, nil, nil)
}

// exported finds a name that a file, or a module inside it, offers to those who import it.
func (r *Resolver) exported(u *unit, scope int, name string, space facts.Space) result {
	return remember(r, r.exports, nameKey{u, scope, name, space}, func() result {
		r.consult(name)
		r.consult(u.path)
		own := keep(u.appendIn(nil, u.inside(scope), name), func(d def) bool { return fits(space, d) && !d.is(facts.Private) })
		// After "mod f; pub use f::f;" an import of f means the function.
		if len(own) == 0 || space == facts.Any && own[0].kind() == lang.Module && own[0].symbol().Prototype {
			if res := r.bound(u, scope, name, space, facts.Outside); res.found() || name == facts.Default {
				return res
			}
		}
		if len(own) > 0 {
			return r.orImported(r.meaningOf(own, space, nil, nil), u, name, space)
		}
		return r.opened(u, scope, name, space, facts.Outside)
	})
}

// inNamed finds a member of a namespace.
func (r *Resolver) inNamed(from *unit, v *value, name string, space facts.Space) result {
	for _, d := range v.defs {
		if d.unit.rules.Reach == facts.Modules || d.unit.bindings != nil {
			if res := r.exported(d.unit, d.n, name, space); res.found() && (d.unit.rules.Reach == facts.Modules || !res.value.is(function)) {
				return res
			}
		}
	}
	if from.rules.Reach == facts.Modules {
		return result{}
	}
	res := r.declared(from, v.name, name, space)
	// The first part of a name may lie in the namespaces that the file is in, or in their outer ones.
	for _, around := range r.namespacesOf(from) {
		for ; !res.found() && v.defs == nil && around != ""; around = outerPart(around) {
			res = r.declared(from, join(around, v.name), name, space)
		}
	}
	if !res.found() && from.rules.Preprocessed && v.name != "" {
		res = r.inOpenedByMacro(from, v.name, name, space)
	}
	if res.found() {
		return res
	}
	if v.defs != nil && v.defs[0].detail().Bases.Len > 0 {
		if res := r.ownMember(v.as(static), name, space); res.defs != nil {
			return res
		}
	}
	if from.rules.FullNames && space == facts.Type {
		return r.libraryType(from, name, space)
	}
	if res = r.undeclared(from, name, space); res.value.is(namespace) {
		res.value = &value{kind: namespace, name: join(v.name, name)}
	}
	// Enum.map is a library's, if the project has nothing called Enum. A word in lower case may be a variable.
	if holder := lastPart(v.name); v.defs == nil && holder != "" && !from.rules.Preprocessed && unicode.IsUpper(rune(holder[0])) && len(r.holders(holder, index.InName)) == 0 {
		r.consult(holder)
		res.certainty = Outside
	}
	return res
}

func (r *Resolver) namespacesOf(u *unit) []string {
	if !u.rules.OuterNamespaces {
		return nil
	}
	if u.home == "" && len(u.symbols) > 0 {
		return []string{u.homes[len(u.homes)-1]}
	}
	return []string{u.home}
}
