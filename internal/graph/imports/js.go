package imports

import (
	"path"
	"slices"
	"strings"
	"sync"

	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
	"stele-context/internal/text/jsonc"
)

func init() {
	register("js", func(r *Resolver) resolveFunc { return r.javascript().resolve })
}

func newJavascript(r *Resolver) *javascript {
	js := &javascript{Resolver: r}
	js.rcAliases = sync.OnceValue(js.readStellarisAliases)
	js.packageDirs = sync.OnceValue(func() []string { return r.foldersWith("package.json") })
	return js
}

type javascript struct {
	*Resolver
	targets     memo[site, Target]
	scopes      memo[string, *jsScope]
	documents   memo[string, *jsonc.Value]
	tsconfigs   memo[string, tsconfig]
	viteAliases memo[string, []alias]
	workspaces  memo[string, map[string]string]
	entries     memo[string, map[string][]string]
	rcAliases   func() []alias
	packageDirs func() []string
}

// A jsScope is the configuration that holds in one folder.
type jsScope struct {
	dir      string
	ts       tsconfig
	viteDir  string   // or ""
	packages []string // the folders with a package.json, nearest first
}

func (js *javascript) scope(dir string) *jsScope {
	return js.scopes.get(dir, func() *jsScope {
		var s jsScope
		if dir != "." {
			s = *js.scope(path.Dir(dir))
		}
		s.dir = dir
		if js.has(dir, tsconfigNames...) {
			s.ts = js.tsconfigIn(dir)
		}
		if js.has(dir, viteConfigNames...) {
			s.viteDir = dir
		}
		if js.has(dir, "package.json") {
			s.packages = append([]string{dir}, s.packages...)
		}
		return &s
	})
}

func (js *javascript) resolve(from index.File, imp lang.Import) Target {
	if from.Language().Name == "html" {
		return js.htmlLink(from, imp)
	}
	return js.script(from, imp)
}

func (js *javascript) script(from index.File, imp lang.Import) Target {
	specifier, _, _ := strings.Cut(imp.Path, "?") // as in ./logo.svg?raw
	dir := path.Dir(from.Path())
	return js.targets.get(site{dir, specifier}, func() Target {
		if !isRelative(specifier) {
			return js.bare(js.scope(dir), specifier)
		}
		name := path.Join(dir, specifier)
		if last := path.Base(specifier); isRelative(last) || strings.HasSuffix(specifier, "/") {
			return js.folder(name)
		}
		return js.load(name)
	})
}

// bare resolves a specifier that is not relative: aliases first, then packages.
func (js *javascript) bare(s *jsScope, specifier string) Target {
	mapped, claimed := s.ts.candidates(specifier)
	own := applyAliases(js.rcAliases(), specifier)
	bundled := slices.Concat(applyAliases(js.viteAliasesIn(s.viteDir), specifier), js.conventional(s, specifier))
	claimed = claimed || len(own)+len(bundled) > 0
	for _, name := range slices.Concat(own, mapped, bundled) {
		t := js.load(name)
		if t.Status == Resolved && slices.Contains(mapped, name) && js.existing(name).Status != Resolved {
			// The compiler passes over an entry of "paths" that is not built, and asks the package.
			if exported, _ := js.inPackage(s, specifier); exported.Status == Resolved {
				return exported
			}
		}
		if t.Status == Resolved {
			return t
		}
		claimed = claimed && t.Status != External
	}
	t, known := js.inPackage(s, specifier)
	if !known && claimed {
		return unresolved
	}
	return t
}

// jsSources gives the endings that a written extension stands for, in the TypeScript compiler's order.
var jsSources = map[string][]string{
	"":     {".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".json", ".vue"},
	".js":  {".ts", ".tsx", ".d.ts", ".js", ".jsx"},
	".jsx": {".tsx", ".ts", ".d.ts", ".jsx", ".js"},
	".mjs": {".mts", ".d.mts", ".mjs"},
	".cjs": {".cts", ".d.cts", ".cjs"},
	".ts":  {".ts", ".tsx", ".d.ts"},
}

// jsDeclared gives the extension of the code that a declaration file describes.
var jsDeclared = map[string]string{".d.ts": ".js", ".d.mts": ".mjs", ".d.cts": ".cjs"}

// load resolves a path as a file, then as a folder, then as something that a build would write.
func (js *javascript) load(name string) Target {
	if t := js.existing(name); t.Status == Resolved {
		return t
	}
	if inNodeModules(name) {
		return external
	}
	return js.sourceOf(name)
}

func (js *javascript) existing(name string) Target {
	if t := js.file(name); t.Status == Resolved {
		return t
	}
	return js.folder(name)
}

func (js *javascript) file(name string) Target {
	ext := path.Ext(name)
	if endings, known := jsSources[ext]; known && ext != "" {
		if t := js.withEnding(strings.TrimSuffix(name, ext), endings); t.Status == Resolved {
			return t
		}
	} else if t := js.first(name, ""); t.Status == Resolved && ext != "" {
		return t
	}
	if t := js.withEnding(name, jsSources[""]); t.Status == Resolved {
		return t
	}
	return js.first(name, "")
}

// withEnding returns the first file that exists. A declaration comes with the code beside it, since
// the importer depends on both.
func (js *javascript) withEnding(stem string, endings []string) Target {
	for _, ending := range endings {
		t := js.first(stem, ending)
		if t.Status != Resolved {
			continue
		}
		if code, declares := jsDeclared[ending]; declares {
			t.Files = append(t.Files, js.first(stem, code).Files...)
			slices.SortFunc(t.Files, index.ByPath)
		}
		return t
	}
	return unresolved
}

// folder resolves to the entry point that a folder's package.json names, or else to its index file.
func (js *javascript) folder(dir string) Target {
	manifest := js.manifest(dir)
	for _, field := range []string{"source", "typings", "types", "main", "module", "svelte"} {
		if entry := manifest.Get(field).String(); entry != "" {
			if t := js.entryPoint(locate(dir, entry)); t.Status == Resolved {
				return t
			}
		}
	}
	return js.indexIn(dir)
}

// entryPoint is load without a further package.json, so that it cannot go round in a circle.
func (js *javascript) entryPoint(name string) Target {
	for _, try := range []func(string) Target{js.file, js.indexIn, js.sourceOf} {
		if t := try(name); t.Status == Resolved {
			return t
		}
	}
	return unresolved
}

func (js *javascript) indexIn(dir string) Target {
	return js.withEnding(path.Join(dir, "index"), jsSources[""])
}

// document returns a JSON file of the view, or nil.
func (js *javascript) document(name string) *jsonc.Value {
	if !js.has(".", name) {
		return nil
	}
	return js.documents.get(name, func() *jsonc.Value {
		text, _ := js.config(name)
		return js.parseJSON(name, text)
	})
}

func (js *javascript) manifest(dir string) *jsonc.Value {
	return js.document(path.Join(dir, "package.json"))
}
