package rust

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"stele-context/internal/graph/imports/lookup"
	"stele-context/internal/index"
	"stele-context/internal/text/toml"
)

// A cargoPackage is a folder with a Cargo.toml, or the project's root for files that have none.
type cargoPackage struct {
	dir         string
	hasManifest bool
	// crates maps the names that its code can use to their packages' folders, or to "" for a download.
	crates map[string]string
}

func (rs *Resolver) manifest(dir string) toml.Node {
	return rs.manifests.Get(dir, func() toml.Node {
		name := path.Join(dir, "Cargo.toml")
		text, _ := rs.Config(name)
		table, err := toml.Tree(text)
		if err != nil {
			rs.Warn(name, err)
		}
		return table
	})
}

func (rs *Resolver) packageOf(dir string) *cargoPackage {
	return rs.packages.Get(dir, func() *cargoPackage {
		hasManifest := rs.Has(dir, "Cargo.toml")
		if !hasManifest && dir != "." {
			return rs.packageOf(path.Dir(dir))
		}
		return &cargoPackage{dir, hasManifest, rs.crateNames(dir)}
	})
}

func (rs *Resolver) crateNames(dir string) map[string]string {
	manifest, workspace := rs.manifest(dir), rs.workspaceOf(dir)
	sections := []toml.Node{manifest}
	for _, target := range manifest.Get("target").Fields() {
		sections = append(sections, target)
	}
	crates := map[string]string{}
	for _, section := range sections {
		for _, kind := range []string{"build-dependencies", "dev-dependencies", "dependencies"} {
			for key, dependency := range section.Get(kind).Fields() {
				name, folder := rs.dependency(dir, workspace, key, dependency)
				crates[name] = cmp.Or(folder, crates[name])
			}
		}
	}
	if name := rs.libraryName(dir); name != "" && rs.library(dir) != nil {
		if _, taken := crates[name]; !taken {
			crates[name] = dir
		}
	}
	return crates
}

// dependency returns the name that code uses for a dependency of the package in dir, and its folder.
func (rs *Resolver) dependency(dir, workspace, key string, d toml.Node) (name, folder string) {
	if d.Get("workspace").Text == "true" {
		dir, d = workspace, rs.manifest(workspace).Get("workspace", "dependencies", key)
	}
	renamed := d.Get("package").Text
	patch := rs.manifest(workspace).Get("patch", cmp.Or(d.Get("git").Text, d.Get("registry").Text, "crates-io"), cmp.Or(renamed, key))
	if at := d.Get("path").Text; at != "" {
		folder = lookup.Locate(dir, at)
	} else if at := patch.Get("path").Text; at != "" {
		folder = lookup.Locate(workspace, at)
	}
	if lookup.IsOutside(folder) {
		folder = ""
	}
	if folder != "" && renamed == "" {
		key = cmp.Or(rs.libraryName(folder), key)
	}
	return strings.ReplaceAll(key, "-", "_"), folder
}

// workspaceOf returns the folder of the workspace's root, which is dir for a package on its own.
func (rs *Resolver) workspaceOf(dir string) string {
	if named := rs.manifest(dir).Get("package", "workspace").Text; named != "" {
		return lookup.Locate(dir, named)
	}
	for at := range lookup.Upward(dir) {
		if rs.manifest(at).Get("workspace").IsTable() {
			return at
		}
	}
	return dir
}

func (rs *Resolver) libraryName(dir string) string {
	manifest := rs.manifest(dir)
	return strings.ReplaceAll(cmp.Or(manifest.Get("lib", "name").Text, manifest.Get("package", "name").Text), "-", "_")
}

// library returns the root file of a package's library, if it has one.
func (rs *Resolver) library(dir string) []index.File {
	return rs.First(lookup.Locate(dir, cmp.Or(rs.manifest(dir).Get("lib", "path").Text, "src/lib.rs")), "").Files
}

// crate finds a crate that the package can name.
func (rs *Resolver) crate(pkg *cargoPackage, name string) (destination, bool) {
	dir, known := pkg.crates[name]
	if dir == "" {
		return destination{status: lookup.External}, known || slices.Contains([]string{"std", "core", "alloc", "proc_macro", "test"}, name)
	}
	for _, f := range rs.library(dir) {
		return reached(folderModule(f, nil)), true
	}
	return reached(), true
}

// crateRoots returns the first files of a package's targets, starting with the library.
func (rs *Resolver) crateRoots(pkg *cargoPackage) []index.File {
	manifest := rs.manifest(pkg.dir)
	names := []string{"src/main.rs", "build.rs", manifest.Get("package", "build").Text}
	for _, kind := range []string{"bin", "test", "example", "bench"} {
		for _, target := range manifest.Get(kind).Items {
			names = append(names, target.Get("path").Text)
		}
	}
	roots := rs.library(pkg.dir)
	for _, name := range names {
		roots = append(roots, rs.First(lookup.Locate(pkg.dir, name), "").Files...)
	}
	for _, folder := range []string{"src/bin", "tests", "examples", "benches"} {
		dir := path.Join(pkg.dir, folder)
		for _, f := range slices.SortedFunc(rs.Below(dir), index.ByPath) {
			rest, _ := lookup.Within(f.Path(), dir)
			if first, inner, _ := strings.Cut(rest, "/"); inner == "main.rs" || inner == "" && path.Ext(first) == ".rs" {
				roots = append(roots, f)
			}
		}
	}
	return roots
}
