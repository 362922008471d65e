package imports

import (
	"path"
	"slices"
	"strings"
	"sync"

	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
)

func init() {
	register("dart", func(r *Resolver) resolveFunc {
		d := &dart{Resolver: r}
		d.members = sync.OnceValue(d.findMembers)
		return d.resolve
	})
}

type dart struct {
	*Resolver
	pubspecs memo[string, map[string]string]
	homes    memo[site, string]
	members  func() map[site]string // by the workspace's folder and the package's name
}

func (d *dart) resolve(from index.File, imp lang.Import) Target {
	dir := path.Dir(from.Path())
	scheme, rest, hasScheme := strings.Cut(imp.Path, ":")
	if !hasScheme {
		return d.first(d.relative(dir, imp.Path), "")
	}
	if scheme != "package" {
		return external
	}
	name, file, _ := strings.Cut(rest, "/")
	home := d.homes.get(site{dir, name}, func() string { return d.home(dir, name) })
	if home == "" || isOutside(home) {
		return external
	}
	return d.first(path.Join(home, "lib", file), "")
}

// relative resolves as a URI does: in a library's package: address, "/" is the lib folder.
func (d *dart) relative(dir, name string) string {
	own, _ := d.nearestWith(dir, "pubspec.yaml")
	lib := path.Join(own, "lib")
	rest, inLib := within(dir, lib)
	if !inLib {
		return locate(dir, name)
	}
	return path.Join(lib, locate("/"+rest, name))
}

// home returns the folder of the package that files in dir know by name, or "" for a download.
func (d *dart) home(dir, name string) string {
	own, ok := d.nearestWith(dir, "pubspec.yaml")
	if !ok {
		return ""
	}
	if d.pubspec(own)["name"] == name {
		return own
	}
	workspace := d.workspaceOf(own)
	if member, ok := d.members()[site{workspace, name}]; ok {
		return member
	}
	for _, section := range []string{"dependency_overrides", "dependencies", "dev_dependencies"} {
		for _, at := range []string{own, workspace} {
			if folder := d.pubspec(at)[section+"/"+name+"/path"]; folder != "" {
				return locate(at, folder)
			}
		}
	}
	return ""
}

// workspaceOf returns the folder of a package's pub workspace, which is dir for one on its own.
func (d *dart) workspaceOf(dir string) string {
	for dir != "." && d.pubspec(dir)["resolution"] == "workspace" {
		above, ok := d.nearestWith(path.Dir(dir), "pubspec.yaml")
		if !ok {
			break
		}
		dir = above
	}
	return dir
}

func (d *dart) findMembers() map[site]string {
	members := map[site]string{}
	for _, dir := range d.foldersWith("pubspec.yaml") {
		members[site{d.workspaceOf(dir), d.pubspec(dir)["name"]}] = dir
	}
	return members
}

// pubspec returns a package's settings, under keys such as "dependencies/meta/path".
func (d *dart) pubspec(dir string) map[string]string {
	return d.pubspecs.get(dir, func() map[string]string {
		text, _ := d.config(path.Join(dir, "pubspec.yaml"))
		overrides, _ := d.config(path.Join(dir, "pubspec_overrides.yaml"))
		return dartSettings(text + "\n" + overrides)
	})
}

// dartSettings reads nested YAML mappings, and "{key: value}" within one line.
func dartSettings(text string) map[string]string {
	const maxDepth = 3
	unquote := func(s string) string { return strings.Trim(s, " \t\n\"'") }
	settings := map[string]string{}
	var keys []string
	var indents []int
	for line := range strings.Lines(withoutHashComments(text)) {
		key, value, ok := strings.Cut(line, ":")
		if !ok {
			continue
		}
		indent := len(key) - len(strings.TrimLeft(key, " "))
		depth, _ := slices.BinarySearch(indents, indent)
		if depth >= maxDepth {
			continue
		}
		keys, indents = append(keys[:depth], unquote(key)), append(indents[:depth], indent)
		key, value = strings.Join(keys, "/"), unquote(value)
		if inner, ok := strings.CutPrefix(value, "{"); ok {
			field, rest, _ := strings.Cut(strings.TrimSuffix(inner, "}"), ":")
			first, _, _ := strings.Cut(rest, ",")
			key, value = key+"/"+unquote(field), unquote(first)
		}
		settings[key] = value
	}
	return settings
}
