package installed

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"stele-context/internal/text/toml"
)

// registries returns the folders in which Cargo unpacks crates.
func registries() (folders []string) {
	home, _ := os.UserHomeDir()
	cargo := userFolder(cmp.Or(os.Getenv("CARGO_HOME"), filepath.Join(home, ".cargo")))
	if cargo == "" {
		return nil
	}
	for _, name := range glob(cargo, "registry/src", "*") {
		if folder := userFolder(filepath.Join(cargo, name)); folder != "" {
			folders = append(folders, folder)
		}
	}
	return folders
}

func (f Finder) tomlFile(folder, name string) toml.Node {
	node, _ := toml.Tree(read(f.Project, path.Join(folder, name))) // What precedes a fault still holds.
	return node
}

// crates returns the installed crates of a folder's Cargo.lock that code calls by a name, or all for "".
// Of several versions, those that the project's own crates use come first.
func (f Finder) crates(folder, called string) []Package {
	locked := f.tomlFile(folder, "Cargo.lock").Get("package").Items
	if locked == nil {
		return nil
	}
	isDirect := map[string]bool{}
	for _, crate := range locked {
		for _, dependency := range crate.Get("dependencies").Items {
			isDirect[dependency.Text] = isDirect[dependency.Text] || crate.Get("source").Text == ""
		}
	}
	var direct, indirect []Package
	registries := registries()
	for _, crate := range locked {
		p := Package{Name: crate.Get("name").Text, Version: crate.Get("version").Text}
		if called != "" && underscored(p.Name) != underscored(called) || !f.locateCrate(&p, folder, crate.Get("source").Text, registries) {
			continue
		}
		if isDirect[p.Name+" "+p.Version] {
			direct = append(direct, p)
		} else {
			indirect = append(indirect, p)
		}
	}
	return slices.Concat(direct, indirect)
}

func underscored(name string) string { return strings.ReplaceAll(name, "-", "_") }

// locateCrate sets a crate's Root and Path, and reports whether it is installed.
func (f Finder) locateCrate(p *Package, folder, source string, registries []string) bool {
	unpacked := p.Name + "-" + p.Version
	if source == "" || p.Name == "" || strings.ContainsAny(unpacked, `/\`) {
		return false
	}
	for _, name := range []string{unpacked, p.Name} {
		p.Root, p.Path = f.Project.Root, path.Join(folder, "vendor", name)
		if exists(p.Root, p.Path) && f.tomlFile(p.Path, "Cargo.toml").Get("package", "version").Text == p.Version {
			return true
		}
	}
	for _, registry := range registries {
		if p.Root, p.Path = registry, unpacked; !strings.HasPrefix(source, "git+") && exists(registry, unpacked) {
			return true
		}
	}
	return false
}

func (f Finder) rustModules(from, usePath string) []Module {
	name, sub, _ := strings.Cut(strings.TrimPrefix(usePath, "::"), "::")
	if name == "" {
		return nil
	}
	for folder := range upward(from) {
		// A manifest may call a crate by another name than its own.
		for key, dependency := range f.tomlFile(folder, "Cargo.toml").Get("dependencies").Fields() {
			if underscored(key) == name {
				name = cmp.Or(dependency.Get("package").Text, name)
			}
		}
		if found := f.crates(folder, name); found != nil {
			stem := path.Join(found[0].Path, "src", strings.ReplaceAll(cmp.Or(sub, "lib"), "::", "/"))
			return []Module{{found[0], []string{stem + ".rs", stem + "/mod.rs"}}}
		}
	}
	return nil
}
