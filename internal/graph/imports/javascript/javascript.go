// Package javascript resolves the imports of JavaScript and TypeScript, and those of the HTML pages
// and style sheets that share their aliases and packages.
package javascript

import (
	"path"
	"slices"
	"strings"
	"sync"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/imports/lookup"
	"stele-context/internal/index"
	"stele-context/internal/text/jsonc"
)

// New returns a resolver, which reads nothing until it is used.
func New(tree *lookup.Tree) *Resolver {
	js := &Resolver{Tree: tree}
	js.rcAliases = sync.OnceValue(js.readStellarisAliases)
	js.packageDirs = sync.OnceValue(func() []string { return tree.FoldersWith("package.json") })
	return js
}

// A Resolver resolves the imports of one tree. It is safe for concurrent use.
type Resolver struct {
	*lookup.Tree
	targets     lookup.Memo[site, lookup.Target]
	importers   lookup.Memo[index.FileID, importer]
	scopes      lookup.Memo[string, *scope]
	documents   lookup.Memo[string, *jsonc.Value]
	tsconfigs   lookup.Memo[string, tsconfig]
	viteAliases lookup.Memo[string, []alias]
	workspaces  lookup.Memo[string, map[string]string]
	entries     lookup.Memo[string, map[string][]string]
	rcAliases   func() []alias
	packageDirs func() []string
}

// A scope is the configuration that holds in one folder.
type scope struct {
	dir        string
	ts         tsconfig
	referenced []tsconfig // those that the nearest tsconfig.json refers to
	requires   bool       // the import is loaded by require
	viteDir    string     // or ""
	packages   []string   // the folders with a package.json, nearest first
}

func (js *Resolver) scope(dir string) *scope {
	return js.scopes.Get(dir, func() *scope {
		var s scope
		if dir != "." {
			s = *js.scope(path.Dir(dir))
		}
		s.dir = dir
		if js.Has(dir, tsconfigNames...) {
			s.ts, s.referenced = js.tsconfigIn(dir), js.referenced(dir)
		}
		if js.Has(dir, viteConfigNames...) {
			s.viteDir = dir
		}
		if js.Has(dir, "package.json") {
			s.packages = append([]string{dir}, s.packages...)
		}
		return &s
	})
}

// Resolve returns what an import in a script or a page names.
func (js *Resolver) Resolve(from index.File, imp lang.Import) lookup.Target {
	if from.Language().Name == "html" {
		return js.htmlLink(from, imp)
	}
	return js.script(from, imp)
}

// A site is all that the target of an import depends on.
type site struct {
	lookup.Site
	tsconfig string
	requires bool
}

func (js *Resolver) script(from index.File, imp lang.Import) lookup.Target {
	specifier, _, _ := strings.Cut(imp.Path, "?") // as in ./logo.svg?raw
	at := site{Site: lookup.Site{Dir: path.Dir(from.Path()), Specifier: specifier}}
	if lookup.IsRelative(specifier) {
		return js.targets.Get(at, func() lookup.Target { return js.relative(at.Site) })
	}
	own := js.importer(from)
	s := own.scope
	s.requires = s.requires || imp.Required || own.onlyRequired[imp.Path]
	at.tsconfig, at.requires = s.ts.name, s.requires
	return js.targets.Get(at, func() lookup.Target { return js.bare(&s, specifier) })
}

func (js *Resolver) relative(at lookup.Site) lookup.Target {
	name := path.Join(at.Dir, at.Specifier)
	if last := path.Base(at.Specifier); lookup.IsRelative(last) || strings.HasSuffix(at.Specifier, "/") {
		return js.folder(name)
	}
	return js.load(name)
}

// An importer is the configuration that holds in one file.
type importer struct {
	scope scope
	// onlyRequired serves those who ask by a specifier alone, without its statement.
	onlyRequired map[string]bool
}

func (js *Resolver) importer(f index.File) importer {
	return js.importers.Get(f.ID, func() importer {
		file := f.Path()
		own := importer{*js.scope(path.Dir(file)), map[string]bool{}}
		if i := slices.IndexFunc(own.scope.referenced, func(c tsconfig) bool { return c.holds(file) }); i >= 0 {
			own.scope.ts = own.scope.referenced[i]
		}
		own.scope.requires = js.compilesToRequire(&own.scope, file)
		for _, imp := range f.Header().Imports {
			only, seen := own.onlyRequired[imp.Path]
			own.onlyRequired[imp.Path] = imp.Required && (only || !seen)
		}
		return own
	})
}

// compilesToRequire reports whether the TypeScript compiler turns a file's imports into calls of require.
func (js *Resolver) compilesToRequire(s *scope, file string) bool {
	switch path.Ext(file) {
	case ".cts":
		return true
	case ".ts", ".tsx":
		isModule := len(s.packages) > 0 && js.manifest(s.packages[0]).Get("type").String() == "module"
		return strings.HasPrefix(s.ts.module, "node") && !isModule
	}
	return false
}

// bare resolves a specifier that is not relative: aliases first, then packages.
func (js *Resolver) bare(s *scope, specifier string) lookup.Target {
	mapped, claimed := s.ts.candidates(specifier)
	own := applyAliases(js.rcAliases(), specifier)
	bundled := slices.Concat(applyAliases(js.viteAliasesIn(s.viteDir), specifier), js.conventional(s, specifier))
	claimed = claimed || len(own)+len(bundled) > 0
	for _, name := range slices.Concat(own, mapped, bundled) {
		t := js.load(name)
		if t.Status == lookup.Resolved && slices.Contains(mapped, name) && js.existing(name).Status != lookup.Resolved {
			// The compiler passes over an entry of "paths" that is not built, and asks the package.
			if exported, _ := js.inPackage(s, specifier); exported.Status == lookup.Resolved {
				return exported
			}
		}
		if t.Status == lookup.Resolved {
			return t
		}
		claimed = claimed && t.Status != lookup.External
	}
	t, known := js.inPackage(s, specifier)
	if !known && claimed {
		return lookup.Missing
	}
	return t
}

// sourceEndings gives the endings that a written extension stands for, in the TypeScript compiler's order.
var sourceEndings = map[string][]string{
	"":     {".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".json", ".vue"},
	".js":  {".ts", ".tsx", ".d.ts", ".js", ".jsx"},
	".jsx": {".tsx", ".ts", ".d.ts", ".jsx", ".js"},
	".mjs": {".mts", ".d.mts", ".mjs"},
	".cjs": {".cts", ".d.cts", ".cjs"},
	".ts":  {".ts", ".tsx", ".d.ts"},
}

// declaredExtensions gives the extension of the code that a declaration file describes.
var declaredExtensions = map[string]string{".d.ts": ".js", ".d.mts": ".mjs", ".d.cts": ".cjs"}

// load resolves a path as a file, then as a folder, then as something that a build would write.
func (js *Resolver) load(name string) lookup.Target {
	if t := js.existing(name); t.Status == lookup.Resolved {
		return t
	}
	if inNodeModules(name) {
		return lookup.Elsewhere
	}
	return js.sourceOf(name)
}

func (js *Resolver) existing(name string) lookup.Target {
	if t := js.file(name); t.Status == lookup.Resolved {
		return t
	}
	return js.folder(name)
}

func (js *Resolver) file(name string) lookup.Target {
	ext := path.Ext(name)
	if endings, known := sourceEndings[ext]; known && ext != "" {
		if t := js.withEnding(strings.TrimSuffix(name, ext), endings); t.Status == lookup.Resolved {
			return t
		}
	} else if t := js.First(name, ""); t.Status == lookup.Resolved && ext != "" {
		return t
	}
	if t := js.withEnding(name, sourceEndings[""]); t.Status == lookup.Resolved {
		return t
	}
	return js.First(name, "")
}

// withEnding returns the first file that exists. A declaration comes with the code beside it, since
// the importer depends on both.
func (js *Resolver) withEnding(stem string, endings []string) lookup.Target {
	for _, ending := range endings {
		t := js.First(stem, ending)
		if t.Status != lookup.Resolved {
			continue
		}
		if code, declares := declaredExtensions[ending]; declares {
			t.Files = append(t.Files, js.First(stem, code).Files...)
			slices.SortFunc(t.Files, index.ByPath)
		}
		return t
	}
	return lookup.Missing
}

// folder resolves to the entry point that a folder's package.json names, or else to its index file.
func (js *Resolver) folder(dir string) lookup.Target {
	manifest := js.manifest(dir)
	for _, field := range []string{"source", "typings", "types", "main", "module", "svelte"} {
		if entry := manifest.Get(field).String(); entry != "" {
			if t := js.entryPoint(lookup.Locate(dir, entry)); t.Status == lookup.Resolved {
				return t
			}
		}
	}
	return js.indexIn(dir)
}

// entryPoint is load without a further package.json, so that it cannot go round in a circle.
func (js *Resolver) entryPoint(name string) lookup.Target {
	for _, try := range []func(string) lookup.Target{js.file, js.indexIn, js.sourceOf} {
		if t := try(name); t.Status == lookup.Resolved {
			return t
		}
	}
	return lookup.Missing
}

func (js *Resolver) indexIn(dir string) lookup.Target {
	return js.withEnding(path.Join(dir, "index"), sourceEndings[""])
}

// document returns a JSON file of the view, or nil.
func (js *Resolver) document(name string) *jsonc.Value {
	if !js.Has(".", name) {
		return nil
	}
	return js.documents.Get(name, func() *jsonc.Value {
		text, _ := js.Config(name)
		return js.ParseJSON(name, text)
	})
}

func (js *Resolver) manifest(dir string) *jsonc.Value {
	return js.document(path.Join(dir, "package.json"))
}
