package graph

import (
	"path"
	"reflect"
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/imports"
	"stele-context/internal/index"
)

func resolveImports(r *imports.Resolver, f index.File, byID []Node) (result imported) {
	if !imports.Supports(f.Language()) {
		return result
	}
	for _, imp := range f.Header().Imports {
		link := Link{Specifier: imp.Path, Line: imp.Line}
		target := r.Resolve(f, imp)
		switch target.Status {
		case imports.External:
			result.counts.External++
			continue
		case imports.Unresolved:
			result.counts.Unresolved++
			result.unresolved = append(result.unresolved, link)
			continue
		}
		result.counts.Resolved++
		l := importLink{Link: link, declares: f.Language().Name == "rust" && imp.Names == nil && imp.Path == "self::"+imp.Alias}
		for _, to := range target.Files {
			l.to = append(l.to, byID[to.ID])
		}
		// An imported name may itself be a module.
		for _, b := range imp.Names {
			if name := f.Language().Name; (name == "python" || name == "rust") && b.Name != "*" {
				for _, to := range r.Resolve(f, imports.Submodule(imp, b.Name)).Files {
					l.to = append(l.to, byID[to.ID])
				}
			}
		}
		result.links = append(result.links, l)
	}
	return result
}

// movesImports reports whether an edit to one file may change what the imports of others name.
func (e edit) movesImports() bool {
	if !exists(e.before) || !exists(e.after) {
		return true
	}
	l, name := e.after.Language(), path.Base(e.after.Path())
	switch {
	case l != e.before.Language() || e.before.Package() != e.after.Package():
		return true
	case l.Class == lang.Docs:
		return false
	case l.Class != lang.Code, strings.Contains(name, "config"), strings.HasSuffix(name, ".gemspec"),
		slices.Contains([]string{"build.zig", "Package.swift", "setup.py", "mix.exs"}, name):
		return true // It may be a resolver's configuration.
	case slices.Contains([]string{"go", "python", "js", "c"}, l.Family):
		return false // These name files by their paths alone.
	}
	return !reflect.DeepEqual(declarations(e.before), declarations(e.after))
}

// declarations lists what other files' imports may depend on: the file's own, and its outer names.
func declarations(f index.File) (names []string) {
	o := f.Outline()
	for _, imp := range o.Imports {
		names = append(names, imp.Path)
	}
	for _, s := range o.Symbols {
		if s.Owner == "" || !s.Kind.Callable() {
			names = append(names, s.Name)
		}
	}
	return names
}
