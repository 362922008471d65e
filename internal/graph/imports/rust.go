package imports

import (
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
	"stele-context/internal/text/toml"
)

func init() {
	register("rust", func(r *Resolver) resolveFunc { return r.rust().resolve })
}

type rust struct {
	*Resolver
	manifests memo[string, toml.Node]
	packages  memo[string, *cargoPackage]
	trees     memo[*cargoPackage, map[index.FileID]*rustModule]
	outlines  memo[index.FileID, *rustOutline]
	mentions  memo[string, map[index.FileID]bool]
}

// A rustPlace is how far a path leads.
type rustPlace struct {
	status  Status
	modules []*rustModule // several when cfg chooses among files
	inside  bool          // the path went on to something that is no module
}

// IsModule reports whether the whole of a Rust import's path is a module with a file of its own.
// With Submodule it tells whether the b of "use a::{b}" is such a module or an item of a.
func (r *Resolver) IsModule(from index.File, imp lang.Import) bool {
	if from.Language().Family != "rust" {
		return false
	}
	place := r.rust().place(from, imp)
	return !place.inside && slices.ContainsFunc(place.modules, func(m *rustModule) bool { return m.symbol < 0 })
}

func (rs *rust) resolve(from index.File, imp lang.Import) Target {
	place := rs.place(from, imp)
	t := Target{Status: place.status}
	for _, m := range place.modules {
		t.Files = append(t.Files, m.file)
	}
	slices.SortFunc(t.Files, index.ByPath)
	t.Files = slices.Compact(t.Files)
	return t
}

func (rs *rust) place(from index.File, imp lang.Import) rustPlace {
	search := rustSearch{rs, rs.packageOf(path.Dir(from.Path())), rustMaxSteps}
	return search.follow(rs.moduleAt(rs.moduleOf(from), imp.Line), imp.Path)
}

// rustMaxSteps bounds the imports followed for one path, since they may go round in a circle.
const rustMaxSteps = 64

type rustSearch struct {
	*rust
	pkg   *cargoPackage
	steps int
}

func rustSegments(specifier string) []string {
	names := strings.FieldsFunc(specifier, func(c rune) bool { return c == ':' || c == '.' })
	for i, name := range names {
		names[i] = strings.TrimPrefix(name, "r#")
	}
	return names
}

func rustReached(modules ...*rustModule) rustPlace {
	modules = slices.DeleteFunc(modules, func(m *rustModule) bool { return m == nil })
	if len(modules) == 0 {
		return rustPlace{status: Unresolved}
	}
	return rustPlace{status: Resolved, modules: modules}
}

// follow walks a path that is written in the module m.
func (s *rustSearch) follow(m *rustModule, specifier string) rustPlace {
	names := rustSegments(specifier)
	if s.steps--; s.steps < 0 || len(names) == 0 {
		return rustReached()
	}
	place := s.start(m, names[0], strings.HasPrefix(specifier, "::"))
	for _, name := range names[1:] {
		if place.status != Resolved || place.inside {
			break
		}
		place = s.step(place.modules, name)
	}
	return place
}

// start finds the first name of a path. A global path is one that starts with "::".
func (s *rustSearch) start(m *rustModule, name string, global bool) rustPlace {
	switch name {
	case "crate", "$crate":
		return rustReached(m.root())
	case "self":
		return rustReached(m)
	case "super":
		return rustReached(m.parent)
	}
	if !global {
		if place, ok := s.inScope(m, name); ok {
			return place
		}
	}
	if place, ok := s.crate(s.pkg, name); ok {
		return place
	}
	if place, ok := s.throughGlobs(m, name); ok {
		return place
	}
	// The root has the crates that "extern crate" renames, and starts all paths of the 2015 edition.
	if place, ok := s.inScope(m.root(), name); ok {
		return place
	}
	if !s.pkg.hasManifest && name == strings.ToLower(name) {
		return rustPlace{status: External}
	}
	return rustReached()
}

// inScope finds a name that the module declares, or imports by name.
func (s *rustSearch) inScope(m *rustModule, name string) (rustPlace, bool) {
	o, key := s.outline(m.file), rustName{m.symbol, name}
	if o.modules[key] != nil || o.types[key] {
		return s.step([]*rustModule{m}, name), true
	}
	if specifier, ok := o.imported[key]; ok {
		return s.follow(m, specifier), true
	}
	return rustPlace{}, false
}

func (s *rustSearch) throughGlobs(m *rustModule, name string) (rustPlace, bool) {
	for _, glob := range s.outline(m.file).globs[m.symbol] {
		if first, _, _ := strings.Cut(glob, "::"); first == name {
			continue
		}
		for _, source := range s.follow(m, glob).modules {
			if place, ok := s.inScope(source, name); ok {
				return place, true
			}
			if place, ok := s.throughGlobs(source, name); ok {
				return place, true
			}
		}
	}
	return rustPlace{}, false
}

// step goes from modules to what they call name.
func (rs *rust) step(modules []*rustModule, name string) rustPlace {
	var next, holders []*rustModule
	for _, m := range modules {
		o := rs.outline(m.file)
		if name == "super" {
			next = append(next, m.parent)
		} else if o.modules[rustName{m.symbol, name}] != nil {
			next = append(next, rs.children(m, name)...)
		} else if child := rs.undeclaredChild(m, name); child != nil {
			next = append(next, child)
		} else if o.names[name] || len(o.globs[m.symbol]) > 0 || rs.macroMayDefine(m, name) {
			holders = append(holders, m)
		}
	}
	if next != nil {
		return rustReached(next...)
	}
	place := rustReached(holders...)
	place.inside = true
	return place
}

// macroMayDefine reports whether a name that no outline shows is in the module's file, or in a
// submodule whose macro that file uses.
func (rs *rust) macroMayDefine(m *rustModule, name string) bool {
	if rs.hasWord(m.file, name) {
		return true
	}
	isUsedMacro := func(s lang.Symbol) bool { return s.Kind == lang.Macro && rs.hasWord(m.file, s.Name) }
	for key := range rs.outline(m.file).modules {
		for _, child := range rs.children(m, key.name) {
			if rs.hasWord(child.file, name) && slices.ContainsFunc(rs.outline(child.file).symbols, isUsedMacro) {
				return true
			}
		}
	}
	return false
}

// hasWord reports whether a file's text has the word, in any letter case.
func (rs *rust) hasWord(f index.File, word string) bool {
	word = strings.ToLower(word)
	return rs.mentions.get(word, func() map[index.FileID]bool { return rs.filesWithWord(word) })[f.ID]
}
