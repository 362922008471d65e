package javascript

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"stele-context/internal/graph/imports/lookup"
	"stele-context/internal/text/jsonc"
)

var tsconfigNames = []string{"tsconfig.json", "tsconfig.app.json", "jsconfig.json", "tsconfig.base.json"}

// A tsconfig holds the options that bear on resolution. Folders are "" when not set.
type tsconfig struct {
	name, dir                string
	module                   string // in lower case
	baseURL, outDir, rootDir string
	paths                    *jsonc.Value
	pathsDir                 string // the folder of the file that sets paths
	conditions               []string
	// files, include and exclude are relative to the project's root, and nil when not set.
	files, include, exclude []string
}

// tsconfigAt returns the configuration in a file of the view.
func (js *Resolver) tsconfigAt(name string) tsconfig {
	return js.tsconfigs.Get(name, func() tsconfig {
		config := tsconfig{name: name, dir: path.Dir(name)}
		js.inherit(&config, name, js.document(name), map[string]bool{})
		return config
	})
}

// tsconfigIn returns the first configuration in a folder that maps names, or else the first of all.
// It serves the files that no referenced configuration holds.
func (js *Resolver) tsconfigIn(dir string) (first tsconfig) {
	var names []string
	for _, name := range tsconfigNames {
		names = append(names, path.Join(dir, name))
	}
	for _, name := range slices.Insert(names, 1, js.references(names[0])...) {
		if path.Dir(name) != dir || !js.Has(".", name) {
			continue
		}
		config := js.tsconfigAt(name)
		if config.paths != nil || config.baseURL != "" {
			return config
		}
		if first.dir == "" {
			first = config
		}
	}
	return first
}

// inherit fills the options that are still unset from one file, and then from those that it extends.
// open holds each file met so far, and whether it is still being read.
func (js *Resolver) inherit(c *tsconfig, name string, doc *jsonc.Value, open map[string]bool) {
	open[name] = true
	defer func() { open[name] = false }()
	dir, options := path.Dir(name), doc.Get("compilerOptions")
	for key, folder := range map[string]*string{"baseUrl": &c.baseURL, "outDir": &c.outDir, "rootDir": &c.rootDir} {
		if value := options.Get(key).String(); value != "" && *folder == "" {
			*folder = c.locate(dir, value)
		}
	}
	if c.paths == nil {
		c.paths, c.pathsDir = options.Get("paths"), dir
	}
	if c.conditions == nil {
		c.conditions = options.Get("customConditions").Strings()
	}
	c.module = cmp.Or(c.module, strings.ToLower(options.Get("module").String()))
	for key, list := range map[string]*[]string{"files": &c.files, "include": &c.include, "exclude": &c.exclude} {
		if written := doc.Get(key); written.IsArray() && *list == nil {
			*list = []string{}
			for _, entry := range written.Strings() {
				*list = append(*list, c.locate(dir, entry))
			}
		}
	}
	for _, extends := range slices.Backward(doc.Get("extends").Strings()) {
		base, baseDoc := js.extended(name, strings.ReplaceAll(extends, `\`, "/"))
		if reading, met := open[base]; reading {
			js.Warn(name, errors.New(`"extends" goes round in a circle`))
		} else if !met && base != "" {
			js.inherit(c, base, baseDoc, open)
		}
	}
}

// extended finds the file that an "extends" names. A package that is not installed is no fault.
func (js *Resolver) extended(from, extends string) (name string, doc *jsonc.Value) {
	dir, local := path.Dir(from), lookup.IsRelative(extends) || path.IsAbs(extends)
	bases := []string{lookup.Locate(dir, extends)}
	if !local {
		bases = js.inPackages(dir, extends)
	}
	for _, base := range slices.DeleteFunc(bases, lookup.IsOutside) {
		names := []string{base}
		if path.Ext(base) != ".json" {
			names = []string{base + ".json", path.Join(base, "tsconfig.json")}
		}
		for _, name := range names {
			if doc, ok := js.anyDocument(name); ok {
				return name, doc
			}
		}
	}
	if local {
		js.Warn(from, fmt.Errorf("extends %q, which is not in the project", extends))
	}
	return "", nil
}

// inPackages returns the paths that an "extends" may mean by a package's name, nearest first.
func (js *Resolver) inPackages(dir, extends string) (bases []string) {
	pkg, subpath := splitPackage(extends)
	var homes []string
	if member := js.members(dir)[pkg]; member != "" {
		homes = append(homes, member)
	}
	for at := range lookup.Upward(dir) {
		homes = append(homes, path.Join(at, "node_modules", pkg))
	}
	for _, home := range slices.DeleteFunc(homes, lookup.IsOutside) {
		manifest, _ := js.anyDocument(path.Join(home, "package.json"))
		if exports := manifest.Get("exports"); hasExports(exports) {
			// The compiler reads its configuration as CommonJS would.
			isActive := func(c string) bool { return slices.Contains([]string{"require", "types", "node", "default"}, c) }
			entry, star := exportedEntry(exports, subpath)
			for _, target := range conditionTargets(nil, entry, isActive) {
				bases = append(bases, path.Join(home, strings.ReplaceAll(target, "*", star)))
			}
			continue
		}
		if field := manifest.Get("tsconfig").String(); field != "" && subpath == "." {
			bases = append(bases, path.Join(home, field))
		}
		bases = append(bases, path.Join(home, subpath))
	}
	return bases
}

// anyDocument is document for a file that may be ignored, and reports whether the file exists.
func (js *Resolver) anyDocument(name string) (*jsonc.Value, bool) {
	if js.Has(".", name) {
		return js.document(name), true
	}
	if text, ok := js.UnlistedConfig(name); ok {
		return js.ParseJSON(name, text), true
	}
	return nil, false
}

func (c tsconfig) locate(dir, name string) string {
	if rest, ok := strings.CutPrefix(name, "${configDir}"); ok {
		return path.Join(c.dir, rest)
	}
	return lookup.Locate(dir, name)
}

// candidates returns the paths to try for a bare specifier, and whether a pattern other than "*"
// claims it for the project.
func (c tsconfig) candidates(specifier string) (names []string, claimed bool) {
	key, star, ok := bestPattern(c.paths.Keys(), specifier)
	if !ok {
		if c.baseURL != "" {
			names = append(names, lookup.Locate(c.baseURL, specifier))
		}
		return names, false
	}
	for _, target := range c.paths.Get(key).Strings() {
		names = append(names, c.locate(cmp.Or(c.baseURL, c.pathsDir), strings.Replace(target, "*", star, 1)))
	}
	return names, key != "*"
}

// bestPattern returns the key that equals name or else matches it with the longest text before its
// star, and what the star stands for.
func bestPattern(keys []string, name string) (best, star string, ok bool) {
	longest := -1
	for _, key := range keys {
		if key == name {
			return key, "", true
		}
		prefix, suffix, wild := strings.Cut(key, "*")
		rest, starts := strings.CutPrefix(name, prefix)
		middle, ends := strings.CutSuffix(rest, suffix)
		if wild && starts && ends && (len(prefix) > longest || len(prefix) == longest && len(key) > len(best)) {
			best, star, longest = key, middle, len(prefix)
		}
	}
	return best, star, longest >= 0
}
