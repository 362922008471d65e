package xref

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/imports"
	"stele-context/internal/index"
)

// An export is a name as one file offers it to others.
type export struct {
	file index.FileID
	name string
}

// importAt returns the import statement that token i is part of, or nil.
func (s *source) importAt(i int) *lang.Import {
	if len(s.Imports) == 0 {
		return nil
	}
	name, line := s.name(i), s.line(i)
	listed := s.isKind(i-1, "{(,.") || s.is(i-1, "as", "type")
	var onLine *lang.Import
	for n := range s.Imports {
		imp := &s.Imports[n]
		inList := false
		// A list of names may start on an earlier line, or end on the line that has the path.
		for open, depth := s.outer(i), 0; listed && open >= 0 && depth < 3 && !inList; open, depth = s.outer(open), depth+1 {
			isList := s.is(open-1, "import", "export", "type", "const", "let", "var", "::", ".", ",")
			inList = isList && (s.line(open) == imp.Line || s.line(s.pair(open)) == imp.Line)
			if !s.in("rust") {
				break
			}
		}
		if imp.Line != line && !inList {
			continue
		}
		if imp.Alias == name || slices.ContainsFunc(imp.Names, func(b lang.Binding) bool { return b.Name == name || b.Alias == name }) {
			return imp
		}
		if s.is(s.firstOn(imp.Line), "import", "from", "use", "using") {
			onLine = imp
		}
	}
	return onLine
}

// inImport gives the meaning of a word that is part of an import statement.
func (r *resolver) inImport(s *source, i int) (meaning, bool) {
	imp, name := s.importAt(i), s.name(i)
	if imp == nil {
		return meaning{}, false
	}
	inPath := s.kind(i+1) == dot || s.is(i+1, "import")
	for _, b := range bindingsOf(*imp) {
		if !inPath && (b.Name == name || b.Alias == name) {
			return r.imported(s, *imp, b.Name), true
		}
	}
	switch {
	case imp.Alias == name:
		return r.moduleAs(s, *imp), true
	case s.dialect.strict:
		return meaning{kind: foreign}, true
	}
	return meaning{}, true
}

// bindingsOf returns the names that an import brings in. Where a path ends in the name itself, as
// in Java, that is the one.
func bindingsOf(imp lang.Import) []lang.Binding {
	qualifier, last := splitName(imp.Path)
	if imp.Names == nil && qualifier != "" && !strings.ContainsAny(imp.Path, "/<") && 'A' <= last[0] && last[0] <= 'Z' {
		return []lang.Binding{{Name: last, Alias: imp.Alias}}
	}
	return imp.Names
}

// global finds a name that the file does not declare. Of several imports, the last before the line wins.
func (r *resolver) global(s *source, name string, line int) meaning {
	var found *lang.Import
	var original string
	for n := range s.Imports {
		imp := &s.Imports[n]
		if found != nil && imp.Line > line || imp.Reexport && s.in("js") {
			continue
		}
		if f := s.function(imp.Line); f >= 0 && (line < s.Symbols[f].Line || line > s.Symbols[f].End) {
			continue // It is local to another function.
		}
		if r.localName(s, *imp, name) {
			found, original = imp, ""
		}
		for _, b := range bindingsOf(*imp) {
			if cmp.Or(b.Alias, b.Name) == name {
				found, original = imp, b.Name
			}
		}
	}
	switch {
	case found != nil && original != "":
		return r.imported(s, *found, original)
	case found != nil && found.Alias == "" && s.in("python"):
		return r.moduleOf(s.file, lang.Import{Path: name}) // import a.b binds a.
	case found != nil:
		return r.moduleAs(s, *found)
	}
	if s.dialect.reach != everywhere {
		if m := r.nearby(s, name); m.kind != unknown {
			return m
		}
	}
	for _, imp := range slices.Backward(s.Imports) {
		if opensAll(s, imp) && !(imp.Reexport && s.in("js")) {
			if m := r.imported(s, imp, name); m.kind == defined || m.kind == module {
				return m
			}
		}
	}
	return r.nearby(s, name)
}

// opensAll reports whether an import brings in every name of its module.
func opensAll(s *source, imp lang.Import) bool {
	if imp.Names == nil && imp.Alias == "" {
		return slices.Contains([]string{"csharp", "dart", "haskell"}, s.file.Language().Name)
	}
	return imp.Alias == "." || slices.ContainsFunc(imp.Names, func(b lang.Binding) bool { return b.Name == "*" })
}

// localName reports whether the file knows a whole imported module by that name.
func (r *resolver) localName(s *source, imp lang.Import, name string) bool {
	if imp.Alias != "" || imp.Names != nil {
		return imp.Alias == name
	}
	switch s.file.Language().Name {
	case "python":
		first, _, _ := strings.Cut(imp.Path, ".")
		return first == name
	case "go":
		// A package's name is nearly always in its path, which spares resolving the other imports.
		if !strings.Contains(strings.ReplaceAll(imp.Path, "-", ""), name) {
			return false
		}
		if files := r.imports.Resolve(s.file, imp).Files; len(files) > 0 {
			return slices.ContainsFunc(files, func(f index.File) bool { return f.Package() == name })
		}
		dir, base := path.Split(imp.Path)
		if len(base) <= 3 && base[0] == 'v' && base != name {
			base = path.Base(dir)
		}
		return slices.Contains(strings.FieldsFunc(base, func(r rune) bool { return r == '.' || r == '-' }), name)
	}
	return false
}

func (r *resolver) moduleOf(from index.File, imp lang.Import) meaning {
	switch target := r.imports.Resolve(from, imp); target.Status {
	case imports.Resolved:
		return meaning{kind: module, files: target.Files, named: imp, importer: from}
	case imports.External:
		return meaning{kind: foreign}
	}
	return meaning{}
}

// moduleAs returns what the alias of a whole module means. After x = require(...) it is also
// whatever the module assigned to module.exports.
func (r *resolver) moduleAs(s *source, imp lang.Import) meaning {
	m := r.moduleOf(s.file, imp)
	if s.in("js") && len(m.files) == 1 && r.mentions(s.file, "require") {
		m.defs = r.exported(m.files[0], "default").defs
	}
	return m
}

// imported returns what one name of an imported module means.
func (r *resolver) imported(s *source, imp lang.Import, name string) meaning {
	if s.dialect.reach == samePackage || s.in("elixir") {
		return r.byFullName(s, imp, name)
	}
	return r.inModule(r.moduleOf(s.file, imp), name)
}

// byFullName finds an imported name in the languages whose files declare their own package.
func (r *resolver) byFullName(s *source, imp lang.Import, name string) meaning {
	home := imp.Path
	if qualifier, last := splitName(home); last == name || last == "*" {
		home = qualifier
	}
	defs := r.named(name, func(f index.File) bool { return f.Language().Family == s.file.Language().Family })
	return definedAs(slices.DeleteFunc(defs, func(d Definition) bool {
		outer, _ := splitName(d.Name)
		var names []string
		for _, part := range []string{d.File.Package(), cmp.Or(outer, d.Owner)} {
			if part != "" {
				names = append(names, part)
			}
		}
		return strings.Join(names, ".") != home
	}))
}

// spelledOut finds a name that is written with its whole package or module, as in a.b.C.
func (r *resolver) spelledOut(s *source, i int) meaning {
	if s.dialect.reach != samePackage && !s.in("elixir") {
		return meaning{}
	}
	first := i
	for s.kind(first-1) == dot && s.kind(first-2) == word && first > i-maxDepth {
		first -= 2
	}
	if first == i {
		return meaning{}
	}
	return r.byFullName(s, lang.Import{Path: string(s.text[s.tokens[first].start:s.tokens[i].end])}, s.name(i))
}

func (r *resolver) inModule(m meaning, name string) meaning {
	if m.kind != module {
		return meaning{kind: m.kind}
	}
	if len(m.files) > 0 && m.files[0].Language().Name == "go" {
		dir := path.Dir(m.files[0].Path())
		return topLevel(r.named(name, func(f index.File) bool {
			return f.InFolder(dir) && f.Language().Name == "go" && !strings.HasSuffix(f.Package(), "_test")
		}))
	}
	for _, f := range m.files {
		if found := r.exported(f, name); found.kind != unknown {
			return found
		}
	}
	language, sub := m.importer.Language().Name, imports.Submodule(m.named, name)
	if language == "python" || language == "rust" && r.imports.IsModule(m.importer, sub) {
		if inner := r.moduleOf(m.importer, sub); inner.kind == module {
			return inner
		}
	}
	return meaning{}
}

func topLevel(defs []Definition) meaning {
	return definedAs(slices.DeleteFunc(defs, func(d Definition) bool { return d.Parent >= 0 || d.isMember() }))
}

// exported returns what a name means to those who import a file, following its re-exports.
func (r *resolver) exported(f index.File, name string) meaning {
	key := export{f.ID, name}
	m, ok := r.exports[key]
	if ok || !r.descend() {
		return m
	}
	defer r.ascend()
	r.exports[key] = meaning{} // Modules import each other in circles.
	m = r.exportedAnew(r.outline(f), name)
	r.exports[key] = m
	return m
}

func (r *resolver) exportedAnew(s *source, name string) meaning {
	for _, imp := range s.Imports {
		if imp.Reexport && imp.Alias == name {
			return r.moduleOf(s.file, imp)
		}
		for _, b := range imp.Names {
			if imp.Reexport && cmp.Or(b.Alias, b.Name) == name {
				return r.imported(s, imp, b.Name)
			}
		}
	}
	if m := r.jsExport(s, name); m.kind != unknown {
		return m
	}
	var own []Definition
	for n, symbol := range s.Symbols {
		// A Lua module is a table that the file fills and returns.
		inTable := symbol.Owner == "" || s.dialect.colonIsDot
		if symbol.Name == name && symbol.Parent < 0 && inTable && symbol.Kind != lang.Impl && !(symbol.Kind == lang.Module && symbol.Prototype) {
			own = append(own, s.definition(n))
		}
	}
	if own != nil && r.isExported(own[0]) {
		return definedAs(own)
	}
	for _, imp := range s.Imports {
		if imp.Reexport && opensAll(s, imp) && name != "default" {
			if m := r.imported(s, imp, name); m.kind == defined || m.kind == module {
				return m
			}
		}
	}
	if s.in("js") {
		return meaning{} // What it imports stays its own.
	}
	return r.global(s, name, 0)
}

// nearby finds a name that needs no import: in the file's package, or in a global namespace.
func (r *resolver) nearby(s *source, name string) meaning {
	dir, family := path.Dir(s.file.Path()), s.file.Language().Family
	switch s.dialect.reach {
	case sameFolder:
		return topLevel(r.named(name, func(f index.File) bool {
			return f.InFolder(dir) && f.Language().Family == family && f.Package() == s.Package
		}))
	case samePackage:
		defs := r.named(name, func(f index.File) bool {
			// C# also sees the namespaces around its own.
			around := s.in("csharp") && strings.HasPrefix(s.Package, f.Package()+".")
			return f.Language().Family == family && (f.Package() == s.Package || around)
		})
		return definedAs(slices.DeleteFunc(defs, Definition.isMember))
	case everywhere:
		defs := r.named(name, func(f index.File) bool { return f.Language().Family == family })
		defs = slices.DeleteFunc(defs, func(d Definition) bool {
			if d.Kind == lang.Module {
				return d.Name != name || d.Parent >= 0 // Enum is not Shop.Enum.
			}
			return d.isMember() && (d.Kind != lang.EnumMember || family != "c")
		})
		// Two bodies in different files are namesakes, such as static functions, and nothing says which.
		bodies := slices.DeleteFunc(slices.Clone(defs), func(d Definition) bool { return d.Prototype })
		if len(bodies) == 0 || bodies[0].File.ID == bodies[len(bodies)-1].File.ID {
			return definedAs(defs)
		}
	}
	return meaning{}
}
