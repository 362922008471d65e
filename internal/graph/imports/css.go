package imports

import (
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
)

func init() {
	register("css", func(r *Resolver) resolveFunc { return css{r}.resolve })
}

type css struct{ *Resolver }

func (c css) resolve(from index.File, imp lang.Import) Target {
	name, local := urlPath(strings.TrimPrefix(imp.Path, "pkg:"))
	if !local {
		return external
	}
	if strings.Contains(imp.Path, "#{") || strings.Contains(imp.Path, "@{") {
		return unresolved
	}
	dir, language := path.Dir(from.Path()), from.Language().Name
	load := func(name string) Target {
		t := c.load(language, name)
		if slices.Contains(t.Files, from) { // bootstrap.scss that imports bootstrap means another one
			return unresolved
		}
		return t
	}
	if t := load(locate(dir, name)); t.Status == Resolved {
		return t
	}
	if inNodeModules(name) {
		return external
	}
	if isRelative(name) {
		return unresolved
	}
	return c.bare(dir, name, load)
}

// bare tries a bundler's aliases, then packages, then the folders above as a load path or web root.
func (c css) bare(dir, name string, load func(string) Target) Target {
	js := c.javascript()
	scope := js.scope(dir)
	name, marked := strings.CutPrefix(name, "~") // webpack's sign for a package
	if marked && strings.HasPrefix(name, "/") {
		name, marked = "~"+name, false
	}
	candidates := slices.Concat(applyAliases(js.rcAliases(), name), applyAliases(js.viteAliasesIn(scope.viteDir), name), js.conventional(scope, name))
	pkg, subpath := splitPackage(name)
	home, known := js.provider(scope, pkg)
	if home != "" {
		candidates = append(candidates, path.Join(home, subpath))
	}
	claimed := len(candidates) > 0 || pkg == "" || pkg == "~" || strings.HasPrefix(name, "@/")
	if !known && !marked {
		for at := range upward(dir) {
			candidates = append(candidates, path.Join(at, name))
		}
	}
	for _, candidate := range candidates {
		if t := load(candidate); t.Status == Resolved {
			return t
		}
	}
	if !claimed && (known || marked || c.pathEnds().isForeign(name)) {
		return external
	}
	return unresolved
}

// load adds to a path what the language lets an import leave out.
func (c css) load(language, name string) Target {
	switch language {
	case "less":
		return c.first(name, "", ".less")
	case "css":
		return c.first(name, "", ".css", "/index.css")
	}
	for _, stem := range []string{name, name + "/index"} {
		partial := path.Join(path.Dir(stem), "_"+path.Base(stem))
		for _, ext := range []string{".scss", ".sass", ".css", ""} {
			plain, hidden := c.first(stem, ext), c.first(partial, ext)
			if plain.Status == Resolved || hidden.Status == Resolved {
				return only([]Target{plain, hidden}) // Sass refuses to choose between the two
			}
		}
	}
	return unresolved
}
