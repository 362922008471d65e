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
	dir                      string
	baseURL, outDir, rootDir string
	paths                    *jsonc.Value
	pathsDir                 string // the folder of the file that sets paths
	conditions               []string
}

// tsconfigIn returns the first configuration in a folder that maps names, or else the first of all.
// A tsconfig.json often only refers to others beside it.
func (js *Resolver) tsconfigIn(dir string) tsconfig {
	return js.tsconfigs.Get(dir, func() tsconfig {
		names := []string{path.Join(dir, tsconfigNames[0])}
		for _, reference := range js.document(names[0]).Get("references").Values() {
			if name := lookup.Locate(dir, reference.Get("path").String()); path.Dir(name) == dir {
				names = append(names, name)
			}
		}
		for _, name := range tsconfigNames[1:] {
			names = append(names, path.Join(dir, name))
		}
		var first tsconfig
		for _, name := range names {
			if !js.Has(".", name) {
				continue
			}
			config := tsconfig{dir: dir}
			js.inherit(&config, name, js.document(name), map[string]bool{})
			if config.paths != nil || config.baseURL != "" {
				return config
			}
			if first.dir == "" {
				first = config
			}
		}
		return first
	})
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
	var bases []string
	if local {
		bases = append(bases, lookup.Locate(dir, extends))
	} else {
		pkg, subpath := splitPackage(extends)
		if member, ok := js.members(dir)[pkg]; ok {
			bases = append(bases, path.Join(member, subpath))
		}
		for at := range lookup.Upward(dir) {
			bases = append(bases, path.Join(at, "node_modules", extends))
		}
	}
	for _, base := range slices.DeleteFunc(bases, lookup.IsOutside) {
		names := []string{base}
		if path.Ext(base) != ".json" {
			names = []string{base + ".json", path.Join(base, "tsconfig.json")}
		}
		for _, name := range names {
			if js.Has(".", name) {
				return name, js.document(name)
			}
			if text, ok := js.UnlistedConfig(name); ok {
				return name, js.ParseJSON(name, text)
			}
		}
	}
	if local {
		js.Warn(from, fmt.Errorf("extends %q, which is not in the project", extends))
	}
	return "", nil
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
