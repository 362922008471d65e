package javascript

import (
	"path"
	"slices"
	"strings"

	"stele-context/internal/graph/imports/lookup"
)

// references returns the files that a configuration lists under "references".
func (js *Resolver) references(name string) (names []string) {
	for _, reference := range js.document(name).Get("references").Values() {
		target := lookup.Locate(path.Dir(name), reference.Get("path").String())
		if path.Ext(target) != ".json" {
			target = path.Join(target, tsconfigNames[0])
		}
		names = append(names, target)
	}
	return names
}

// referenced returns the configurations that a folder's tsconfig.json refers to, at any depth.
func (js *Resolver) referenced(dir string) (configs []tsconfig) {
	names := []string{path.Join(dir, tsconfigNames[0])}
	for i := 0; i < len(names); i++ {
		for _, name := range js.references(names[i]) {
			if !slices.Contains(names, name) && js.Has(".", name) {
				names, configs = append(names, name), append(configs, js.tsconfigAt(name))
			}
		}
	}
	return configs
}

// holds reports whether a configuration takes in a file, by "files" or by "include" less "exclude".
func (c tsconfig) holds(file string) bool {
	include := c.include
	if include == nil && c.files == nil {
		include = []string{c.dir}
	}
	folders := strings.Split(file, "/")
	matches := func(glob string) bool {
		return matchFolders(strings.Split(strings.ReplaceAll(glob, "[", `\[`), "/"), folders)
	}
	covers := func(glob string) bool { return matches(path.Join(glob, "**")) }
	// An include that ends in a wildcard names files, and any other pattern may name a folder.
	includes := func(glob string) bool {
		return matches(glob) || !strings.ContainsAny(path.Base(glob), "*?") && covers(glob)
	}
	return slices.Contains(c.files, file) || slices.ContainsFunc(include, includes) && !slices.ContainsFunc(c.exclude, covers)
}
