package imports

import (
	"cmp"
	"path"
	"slices"
	"strings"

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

func (rs *rust) manifest(dir string) toml.Node {
	return rs.manifests.get(dir, func() toml.Node {
		name := path.Join(dir, "Cargo.toml")
		text, _ := rs.config(name)
		table, err := toml.Tree(text)
		if err != nil {
			rs.warn(name, err)
		}
		return table
	})
}

func (rs *rust) packageOf(dir string) *cargoPackage {
	return rs.packages.get(dir, func() *cargoPackage {
		hasManifest := rs.has(dir, "Cargo.toml")
		if !hasManifest && dir != "." {
			return rs.packageOf(path.Dir(dir))
		}
		return &cargoPackage{dir, hasManifest, rs.crateNames(dir)}
	})
}

func (rs *rust) crateNames(dir string) map[string]string {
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
func (rs *rust) dependency(dir, workspace, key string, d toml.Node) (name, folder string) {
	if d.Get("workspace").Text == "true" {
		dir, d = workspace, rs.manifest(workspace).Get("workspace", "dependencies", key)
	}
	renamed := d.Get("package").Text
	patch := rs.manifest(workspace).Get("patch", cmp.Or(d.Get("git").Text, d.Get("registry").Text, "crates-io"), cmp.Or(renamed, key))
	if at := d.Get("path").Text; at != "" {
		folder = locate(dir, at)
	} else if at := patch.Get("path").Text; at != "" {
		folder = locate(workspace, at)
	}
	if isOutside(folder) {
		folder = ""
	}
	if folder != "" && renamed == "" {
		key = cmp.Or(rs.libraryName(folder), key)
	}
	return strings.ReplaceAll(key, "-", "_"), folder
}

// workspaceOf returns the folder of the workspace's root, which is dir for a package on its own.
func (rs *rust) workspaceOf(dir string) string {
	if named := rs.manifest(dir).Get("package", "workspace").Text; named != "" {
		return locate(dir, named)
	}
	for at := range upward(dir) {
		if rs.manifest(at).Get("workspace").IsTable() {
			return at
		}
	}
	return dir
}

func (rs *rust) libraryName(dir string) string {
	manifest := rs.manifest(dir)
	return strings.ReplaceAll(cmp.Or(manifest.Get("lib", "name").Text, manifest.Get("package", "name").Text), "-", "_")
}

// library returns the root file of a package's library, if it has one.
func (rs *rust) library(dir string) []index.File {
	return rs.first(locate(dir, cmp.Or(rs.manifest(dir).Get("lib", "path").Text, "src/lib.rs")), "").Files
}

// crate finds a crate that the package can name.
func (rs *rust) crate(pkg *cargoPackage, name string) (rustPlace, bool) {
	dir, known := pkg.crates[name]
	if dir == "" {
		return rustPlace{status: External}, known || slices.Contains([]string{"std", "core", "alloc", "proc_macro", "test"}, name)
	}
	for _, f := range rs.library(dir) {
		return rustReached(rustFolderModule(f, nil)), true
	}
	return rustReached(), true
}

// crateRoots returns the first files of a package's targets, starting with the library.
func (rs *rust) crateRoots(pkg *cargoPackage) []index.File {
	manifest := rs.manifest(pkg.dir)
	names := []string{"src/main.rs", "build.rs", manifest.Get("package", "build").Text}
	for _, kind := range []string{"bin", "test", "example", "bench"} {
		for _, target := range manifest.Get(kind).Items {
			names = append(names, target.Get("path").Text)
		}
	}
	roots := rs.library(pkg.dir)
	for _, name := range names {
		roots = append(roots, rs.first(locate(pkg.dir, name), "").Files...)
	}
	for _, folder := range []string{"src/bin", "tests", "examples", "benches"} {
		dir := path.Join(pkg.dir, folder)
		for _, f := range slices.SortedFunc(rs.below(dir), index.ByPath) {
			rest, _ := within(f.Path(), dir)
			if first, inner, _ := strings.Cut(rest, "/"); inner == "main.rs" || inner == "" && path.Ext(first) == ".rs" {
				roots = append(roots, f)
			}
		}
	}
	return roots
}
