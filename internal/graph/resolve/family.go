package resolve

import (
	"path"
	"slices"

	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
)

// A Relation says how a definition is tied to the one that was asked about.
type Relation uint8

const (
	// Same is that one, or another declaration of it, such as a prototype.
	Same Relation = iota + 1
	// Overridden is a member that it overrides or implements.
	Overridden
	// Overrider overrides or implements it.
	Overrider
	// Sibling is tied to it only through others.
	Sibling
)

// A Relative is a member of a family.
type Relative struct {
	Definition
	Relation Relation
	// Certain is false where types fit by their members, with no sign that they were meant to.
	Certain bool
}

// An override ties a member to one that it overrides or implements.
type override struct {
	from, to def
	// strength is how sure it is: possible, fitting or declared.
	strength int
}

const (
	possible = iota
	fitting
	declared
)

// Family returns the definitions that must be renamed with some that share a name, those included.
// It stops once Steps passes budget, and then reports false.
func (r *Resolver) Family(targets []Definition, withSiblings bool, budget int) (family []Relative, complete bool) {
	at := map[def]int{}
	var queue []def
	add := func(d def, relation Relation, certain bool) {
		i, known := at[d]
		if !known {
			i, at[d], family = len(family), len(family), append(family, Relative{})
		}
		if old := family[i]; !known || certain && !old.Certain || certain == old.Certain && relation < old.Relation {
			family[i], queue = Relative{d.definition(), relation, certain}, append(queue, d)
		}
	}
	for _, target := range targets {
		add(r.def(target), Same, true)
	}
	links := &linker{Resolver: r, budget: budget, methodSets: map[def][]def{}}
	for ; len(queue) > 0; queue = queue[1:] {
		d := queue[0]
		if r.begin(); r.IsSpent(budget) {
			return family, false
		}
		self := family[at[d]]
		for _, other := range r.declarations(d) {
			add(other, self.Relation, self.Certain)
		}
		// A chain of chance fits would tie together every type with such a method.
		if !self.Certain && (d.unit.rules.DuckTyped || self.Relation == Sibling) {
			continue
		}
		for _, link := range links.of(d, withSiblings || self.Relation != Overrider, withSiblings || self.Relation != Overridden) {
			other, relation := link.to, Overridden
			if link.to == d {
				other, relation = link.from, Overrider
			}
			if self.Relation != Same && self.Relation != relation {
				relation = Sibling
			}
			if relation == Sibling && !withSiblings {
				continue
			}
			isOptional := d.unit.rules.ApartBases && relation == Sibling && link.from == d
			add(other, relation, self.Certain && !isOptional && (link.strength == declared || link.strength == fitting && self.Relation == Same))
		}
		for _, other := range links.mixed(d) {
			add(other, Sibling, self.Certain)
		}
	}
	return family, !r.IsSpent(budget)
}

// declarations returns the other declarations of the same thing.
func (r *Resolver) declarations(d def) []def {
	others := union(r.inNamespace(d.unit, d.unit.homes[d.n], d.name()), r.specializations(d)...)
	if t := r.owner(d); t.is(instance) && !d.is(facts.Extension) {
		others = r.membersOf(t.defs, d.name())
	} else if t.is(instance) && d.kind() == lang.Interface {
		others = union(others, t.defs...) // It adds to a type of another module.
	}
	r.Steps += len(others) / 4
	return keep(others, func(other def) bool {
		// A program's entry point is not that of another.
		apart := d.unit != other.unit && d.unit.rules.Reach == facts.Namespaces && !d.symbol().Prototype && !other.symbol().Prototype &&
			!d.is(facts.Partial) && d.kind() != lang.Module && (d.receiver() == facts.Unknown) == (other.receiver() == facts.Unknown) && !d.is(facts.Detached) && !other.is(facts.Detached)
		return other != d && !apart && r.isSame(d, other)
	})
}

// owner returns a value of the type that a member belongs to, or nil.
func (r *Resolver) owner(d def) *value {
	if t := r.stated(d, d.receiver()); t != nil {
		return t
	}
	if p, ok := d.parent(); ok && !d.is(facts.Detached) && (p.kind().IsType() || p.kind() == lang.Impl || p.kind() == lang.Module && d.unit.rules.ImplicitSelf && d.unit.rules.DuckTyped) {
		return r.symbol(p, facts.Type).value
	}
	if s := d.symbol(); s.Owner != "" && !d.is(facts.Detached) {
		return r.lookUp(d.unit, s.Parent, lang.LastSegment(s.Owner), facts.Type).value
	}
	return nil
}

// CanOverride reports whether a definition is of a sort that overrides others, or is overridden.
func (r *Resolver) CanOverride(d Definition) bool { return d.Index >= 0 && canOverride(r.def(d)) }

// canOverride reports whether a definition is a member that takes part in families.
func canOverride(d def) bool {
	return !d.is(facts.Constructor) && (d.definition().IsMember() || d.detail().Bases.Len > 0 && d.is(facts.Explicit) || d.unit.rules.DuckTyped && d.symbol().Parent >= 0) &&
		(!d.kind().IsType() || d.is(facts.Alias)) && (d.kind().Callable() || !d.unit.rules.Structural)
}

// A linker finds the overrides among the members of one name.
type linker struct {
	*Resolver
	budget  int
	members []def
	// stated has, under both ends, the overrides that members have through their types' bases.
	stated map[def][]override
	// shapes are the members of interfaces, which types may implement without saying so.
	shapes     []def
	methodSets map[def][]def
}

// of returns the overrides that a member takes part in. It may leave out those up or down, unless asked.
func (l *linker) of(d def, up, down bool) (links []override) {
	if !canOverride(d) {
		return nil
	}
	if l.stated == nil {
		l.list(d)
	}
	links = slices.Clip(l.stated[d])
	rules, t := d.unit.rules, l.owner(d)
	if rules.DuckTyped && d.is(facts.Detached) && d.is(facts.Explicit) && len(links) == 0 {
		return l.possibleBases(d)
	}
	if !t.is(instance) {
		return links
	}
	if !rules.Structural && !d.is(facts.Explicit) && !t.defs[0].isAbstractType() {
		links = append(links, l.lent(d, t)...)
	}
	if !rules.Structural && !(rules.DuckTyped && d.kind().Callable()) {
		return links
	}
	for _, shape := range l.shapes {
		if up {
			links = l.appendFit(links, d, shape)
		}
	}
	if down && t.defs[0].kind() == lang.Interface {
		for _, member := range l.members {
			links = l.appendFit(links, member, d)
		}
	}
	return links
}

// possibleBases ties a member of a literal whose type is unknown to those that it may implement.
func (l *linker) possibleBases(d def) (links []override) {
	if !slices.ContainsFunc(d.unit.facts.List(d.detail().Bases), func(base facts.Expr) bool {
		return base != facts.Unknown && l.member(d.unit, l.Resolver.stated(d, base), d.name(), facts.Any).certainty == Unknown
	}) {
		return nil
	}
	for _, member := range l.members {
		if p, ok := member.parent(); ok && (p.kind() == lang.Interface || p.kind() == lang.Type) {
			links = append(links, override{d, member, possible})
		}
	}
	return links
}

func (l *linker) list(d def) {
	l.stated, l.members = map[def][]override{}, keep(l.allNamed(d.unit, d.name()), canOverride)
	for _, member := range l.members {
		if p, ok := member.parent(); ok && p.kind() == lang.Interface && member.kind().Callable() {
			l.shapes = append(l.shapes, member)
		}
		if l.begin(); member.unit.rules.Structural || l.IsSpent(l.budget) {
			continue
		}
		bases, strength := l.overridden(member), declared
		if bases == nil {
			bases, strength = l.mayImplement(member), possible
		}
		for _, base := range bases {
			link := override{member, base, strength}
			l.stated[member], l.stated[base] = append(l.stated[member], link), append(l.stated[base], link)
		}
	}
	// What an interface gets from a class that does not itself name it is found from that class.
	for _, member := range l.members {
		if l.begin(); len(l.shapes) == 0 || member.unit.rules.Structural || !slices.Contains(l.shapes, d) || l.IsSpent(l.budget) {
			break
		}
		if t := l.owner(member); t.is(instance) && !member.is(facts.Explicit) && !t.defs[0].isAbstractType() && l.stated[member] == nil {
			for _, link := range l.lent(member, t) {
				l.stated[link.to] = append(l.stated[link.to], link)
			}
		}
	}
}

// overridden returns the members of a member's bases that it overrides.
func (r *Resolver) overridden(d def) (found []def) {
	var types []*value
	if d.is(facts.Explicit) {
		for _, base := range r.valuesOf(r.frameOf(d.unit), d.detail().Bases) {
			for _, t := range choicesOf(instanceOf(base)) {
				if t.is(typeParam) {
					t = t.of
				}
				if t.is(instance) && (d.unit.rules.Traits || d.is(facts.Hiding)) {
					types = append(types, t)
				} else if t.is(instance) {
					types = append(types, r.ancestors(t).types...)
				} else if t.is(record) {
					types = append(types, t)
				}
			}
		}
	} else if t := r.owner(d); t.is(instance) {
		types = r.ancestors(t).types[1:]
		// A protocol's extension gives its requirements a default.
		if p, ok := d.parent(); ok && p.kind() == lang.Impl && t.defs[0].isAbstractType() {
			types = r.ancestors(t).types
		}
	}
	// Past a member that hides, only the interfaces that its type names are still implemented.
	hider, hidden := d, d.is(facts.Hiding) && !d.is(facts.Explicit)
	for _, t := range types {
		if t.is(record) {
			if res := r.field(t, d.name(), facts.Any); res.certainty == Certain && res.defs[0] != d {
				found = union(found, res.defs...)
			}
		}
		if !t.is(instance) || t.defs[0].unit.isPrelude {
			continue
		}
		for _, base := range r.membersOf(t.defs, d.name()) {
			if base == d || !r.overrides(d, base, t) || hidden && !r.implementsByName(hider, base) && !r.implementsByName(d, base) {
				continue
			}
			if found = union(found, base); !hidden && base.is(facts.Hiding) && !t.defs[0].isAbstractType() {
				hider, hidden = base, true
			}
		}
	}
	return found
}

// implementsByName reports whether a member's type names the interface that has another member, and
// implements that in no explicit way.
func (r *Resolver) implementsByName(d, base def) bool {
	t, iface := r.owner(d), r.owner(base)
	if !t.is(instance) || t.defs[0].isAbstractType() || !iface.is(instance) {
		return false
	}
	return slices.ContainsFunc(r.bases(t.defs), func(named *value) bool {
		return named.is(instance) && named.defs[0].isAbstractType() && r.ancestors(named).find(iface) != nil
	}) && !slices.ContainsFunc(r.membersOf(t.defs, d.name()), func(other def) bool {
		return other.is(facts.Explicit) && slices.Contains(r.overridden(other), base)
	})
}

func choicesOf(v *value) []*value {
	if v.is(either) {
		return v.args
	}
	return []*value{v}
}

// overrides reports whether d has the signature of base, a member of its ancestor t.
func (r *Resolver) overrides(d, base def, t *value) bool {
	if !canOverride(base) || base.is(facts.Explicit) && !t.defs[0].isAbstractType() || !r.sameSignature(d, base) {
		return false
	}
	if base.is(facts.Final) && !slices.ContainsFunc(r.ancestors(t).types[1:], func(above *value) bool {
		return above.is(instance) && slices.ContainsFunc(r.membersOf(above.defs, d.name()), func(m def) bool { return !m.is(facts.Final) && r.sameSignature(m, base) })
	}) {
		return false
	}
	if !d.unit.rules.Overloads || len(t.args) == 0 || !d.is(facts.Counted) {
		return true
	}
	for i := range int(base.detail().Params.Len) {
		if !r.typesAgree(r.paramOf(d, i), envOfType(t).apply(r.paramOf(base, i)), true) {
			return false
		}
	}
	return true
}

// lent returns the members of interfaces that a class's member implements for the class's subtypes.
func (l *linker) lent(d def, t *value) (links []override) {
	if len(l.shapes) == 0 {
		return nil
	}
	for _, sub := range l.descendants(t) {
		if len(l.membersOf(sub.defs, d.name())) > 0 {
			continue
		}
		for _, ancestor := range l.ancestors(sub).types {
			if ancestor.is(instance) && ancestor.defs[0].isAbstractType() && !ancestor.defs[0].unit.isPrelude {
				for _, base := range keep(l.membersOf(ancestor.defs, d.name()), func(base def) bool { return l.overrides(d, base, ancestor) }) {
					links = append(links, override{d, base, declared})
				}
			}
		}
	}
	return links
}

// mixed returns the members that a type's subtypes get from their other bases under the name of d.
// One hides the other there, so they are renamed together.
func (l *linker) mixed(d def) (siblings []def) {
	t := l.owner(d)
	if !d.unit.rules.DuckTyped || !canOverride(d) || len(l.members) < 2 || !t.is(instance) || t.defs[0].isAbstractType() {
		return nil
	}
	for _, sub := range l.descendants(t) {
		if len(l.bases(sub.defs)) < 2 {
			continue
		}
		for _, ancestor := range l.ancestors(sub).types {
			if ancestor.is(instance) && !ancestor.defs[0].unit.isPrelude {
				siblings = union(siblings, keep(l.membersOf(ancestor.defs, d.name()), func(other def) bool { return l.overrides(d, other, ancestor) })...)
			}
		}
	}
	return siblings
}

// appendFit adds a link if a member's type, or one that embeds it, has all of an interface's methods.
func (l *linker) appendFit(links []override, d, shape def) []override {
	if l.begin(); d == shape || l.IsSpent(l.budget) || !l.sameSignature(d, shape) {
		return links
	}
	l.Steps++
	t, iface := l.owner(d), l.owner(shape)
	if !t.is(instance) || !iface.is(instance) {
		return links
	}
	methods, ok := l.methodSets[iface.defs[0]]
	if !ok {
		methods = l.methodSet(iface)
		l.methodSets[iface.defs[0]] = methods
	}
	if len(methods) > 1 && !l.hasAll(t, methods) || d.unit.isInternal(d.name()) && d.unit.home != shape.unit.home {
		embedders := l.descendants(t)
		i := slices.IndexFunc(embedders, func(sub *value) bool {
			return l.hasAll(sub, methods) && slices.Contains(l.inherited(sub, sub, d.name(), facts.Any).defs, d)
		})
		if i < 0 {
			return links
		}
		t = embedders[i]
	}
	link := override{d, shape, possible}
	if d.unit.rules.Structural {
		if link.strength = fitting; len(methods) > 1 || l.isNamedNear(iface.defs[0], t.defs[0]) {
			link.strength = declared
		}
	}
	return append(links, link)
}

// methodSet returns the methods that an interface asks for, as far as the project declares them.
func (r *Resolver) methodSet(iface *value) (methods []def) {
	for _, t := range r.ancestors(iface).types {
		if t.is(instance) {
			for child := range t.defs[0].children {
				if child.kind().Callable() {
					methods = append(methods, child)
				}
			}
		}
	}
	return methods
}

func (r *Resolver) hasAll(t *value, methods []def) bool {
	return !slices.ContainsFunc(methods, func(m def) bool {
		own := r.inherited(t, t, m.name(), facts.Any).defs
		if own == nil {
			// An embedded type of a library may lend it.
			return !r.ancestors(t).open || m.unit.isInternal(m.name()) || !slices.ContainsFunc(r.ancestors(t).types, func(v *value) bool { return v.is(foreign) })
		}
		return !r.sameSignature(own[0], m) || m.unit.isInternal(m.name()) && own[0].unit.home != m.unit.home
	})
}

// isNamedNear reports whether the folder of a type names an interface.
func (r *Resolver) isNamedNear(iface, t def) bool {
	folder := path.Dir(t.unit.path)
	return slices.ContainsFunc(r.holders(iface.name(), index.Anywhere), func(id index.FileID) bool { return r.View.File(id).InFolder(folder) })
}

// Implementers returns the types that inherit from a type at any depth or, where a language needs
// no declaration for that, that have all its methods. See Family for budget.
func (r *Resolver) Implementers(target Definition, budget int) (found []Definition, complete bool) {
	r.begin()
	t := r.symbol(r.def(target), facts.Type).value
	// What extends a type does not extend its aliases.
	if !t.is(instance) || r.def(target).is(facts.Alias) && t.defs[0].name() != target.Name {
		return nil, true
	}
	seen := map[def]bool{t.defs[0]: true}
	add := func(sub *value) {
		if !seen[sub.defs[0]] && !sub.defs[0].unit.isPrelude {
			seen[sub.defs[0]], found = true, append(found, sub.defs[0].definition())
		}
	}
	d := t.defs[0]
	if d.unit.rules.Traits {
		return definitions(r.traitBlocks(d)), true
	}
	if !d.unit.rules.Structural || d.kind() == lang.Interface {
		for _, sub := range r.descendants(t) {
			add(sub)
		}
	}
	methods := r.methodSet(t)
	if !d.unit.rules.Structural || d.kind() != lang.Interface || len(methods) == 0 {
		return found, true
	}
	rarest := slices.MinFunc(methods, func(a, b def) int {
		return len(r.holders(a.name(), index.InName)) - len(r.holders(b.name(), index.InName))
	})
	for _, member := range keep(r.allNamed(d.unit, rarest.name()), canOverride) {
		if r.begin(); r.IsSpent(budget) {
			return found, false
		}
		if owner := r.owner(member); owner.is(instance) && r.sameSignature(member, rarest) {
			for _, sub := range append(r.descendants(owner), owner) {
				if r.hasAll(sub, methods) {
					add(sub)
				}
			}
		}
	}
	return found, true
}
