package installed

import (
	"path"
	"slices"
	"strings"

	"stele-context/internal/text/lazyregexp"
)

var bundledGem = lazyregexp.New(`^(?:.*/)?vendor/bundle/[^/]+/[^/]+/gems/([^/]+?)-(\d[^/]*)`)

// vendoredPackage returns the package around a path in a vendor folder of Go, Cargo, Composer or Bundler.
func (f Finder) vendoredPackage(rel string) *Package {
	if m := bundledGem().FindStringSubmatch(rel); m != nil && exists(f.Project.Root, m[0]) {
		return &Package{m[1], m[2], f.Project.Root, m[0]}
	}
	above, _, ok := strings.Cut("/"+rel, "/vendor/")
	if !ok {
		return nil
	}
	folder := path.Join(".", above)
	for _, p := range slices.Concat(f.goPackages(folder), f.crates(folder, "")) {
		if p.Root == f.Project.Root && isUnder(rel, p.Path) {
			return &p
		}
	}
	for _, p := range f.composerPackages(folder) {
		if isUnder(rel, p.Path) {
			return &p.Package
		}
	}
	return nil
}

// A composerPackage has the folders of each namespace that it provides.
type composerPackage struct {
	Package
	namespaces map[string][]string
}

func (f Finder) composerPackages(folder string) (all []composerPackage) {
	for _, entry := range f.jsonFile(folder, "vendor/composer/installed.json").Get("packages").Values() {
		name := entry.Get("name").String()
		p := composerPackage{Package{name, entry.Get("version").String(), f.Project.Root, path.Join(folder, "vendor") + "/" + name}, map[string][]string{}}
		for _, namespace := range entry.Get("autoload", "psr-4").Values() {
			p.namespaces[namespace.Key()] = append(namespace.Strings(), namespace.String())
		}
		if exists(p.Root, p.Path) {
			all = append(all, p)
		}
	}
	return all
}

func (f Finder) phpModules(from, class string) (modules []Module) {
	for folder := range upward(from) {
		for _, p := range f.composerPackages(folder) {
			for namespace, sources := range p.namespaces {
				rest, ok := strings.CutPrefix(strings.TrimPrefix(class, `\`), namespace)
				for _, source := range sources {
					if file := path.Join(p.Path, source, strings.ReplaceAll(rest, `\`, "/")+".php"); ok && exists(p.Root, file) {
						return []Module{{p.Package, []string{file}}}
					}
				}
			}
		}
	}
	return nil
}
