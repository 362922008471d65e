package installed

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"stele-context/internal/text/jsonc"
)

// splitSpecifier cuts @scope/name/sub or name/sub after the package's name.
func splitSpecifier(specifier string) (name, sub string) {
	name, sub, _ = strings.Cut(specifier, "/")
	if strings.HasPrefix(name, "@") {
		second, rest, _ := strings.Cut(sub, "/")
		return name + "/" + second, rest
	}
	return name, sub
}

func (f Finder) jsonFile(folder, name string) *jsonc.Value {
	value, _ := jsonc.Read(read(f.Project, path.Join(folder, name))) // A nil value has no keys.
	return value
}

// nodePackage returns the innermost package around a path.
func (f Finder) nodePackage(rel string) *Package {
	at := strings.LastIndex("/"+rel, "/node_modules/")
	if at < 0 {
		return nil
	}
	at += len("node_modules/")
	name, _ := splitSpecifier(rel[at:])
	folder := rel[:at] + name
	if strings.HasPrefix(name, ".") || !exists(f.Project.Root, folder+"/package.json") {
		return nil
	}
	manifest := f.jsonFile(folder, "package.json")
	return &Package{cmp.Or(manifest.Get("name").String(), name), manifest.Get("version").String(), f.Project.Root, folder}
}

// nodeModules returns the package and its separate declarations. TypeScript sees those first.
func (f Finder) nodeModules(from, specifier string) (modules []Module) {
	if !fs.ValidPath(specifier) {
		return nil
	}
	name, sub := splitSpecifier(specifier)
	names := []string{name, "@types/" + strings.Replace(strings.TrimPrefix(name, "@"), "/", "__", 1)}
	wantsTypes := strings.Contains(path.Ext(from), "ts")
	if wantsTypes {
		slices.Reverse(names)
	}
	for _, name := range names {
		for folder := range upward(from) {
			rel, _ := f.Project.Rel(path.Join(folder, "node_modules", name)) // A link out of the project finds nothing.
			if p := f.nodePackage(rel); p != nil {
				modules = append(modules, Module{*p, f.nodeEntries(p.Path, sub, wantsTypes)})
				break
			}
		}
	}
	return modules
}

func (f Finder) nodeEntries(folder, sub string, wantsTypes bool) (entries []string) {
	manifest := f.jsonFile(folder, "package.json")
	stems := append(exported(manifest.Get("exports", "./"+sub)), sub)
	if sub == "" {
		stems = slices.Concat(exported(manifest.Get("types")), exported(manifest.Get("typings")), exported(manifest.Get("exports")), exported(manifest.Get("main")), []string{"index"})
	}
	for _, stem := range stems {
		stem = path.Join(folder, stem)
		entries = append(entries, strings.TrimSuffix(stem, ".js")+".d.ts", stem, stem+".js", stem+"/index.d.ts", stem+"/index.js")
	}
	if wantsTypes {
		return entries
	}
	source := slices.DeleteFunc(slices.Clone(entries), func(entry string) bool { return strings.Contains(path.Base(entry), ".d.") })
	return append(source, entries...)
}

// exported returns the files that a value of a package.json names for the package's own specifier.
func exported(value *jsonc.Value) (files []string) {
	if !value.IsObject() {
		if file := value.String(); file != "" {
			return []string{file}
		}
		return nil
	}
	for _, key := range []string{".", "types", "import", "node", "require", "default"} {
		files = append(files, exported(value.Get(key))...)
	}
	return files
}
