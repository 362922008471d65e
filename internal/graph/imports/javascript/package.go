package javascript

import (
	"path"
	"slices"
	"strings"

	"stele-context/internal/graph/imports/lookup"
	"stele-context/internal/text/jsonc"
)

// inPackage resolves a specifier through package.json files. known is false if none mentions it.
func (js *Resolver) inPackage(s *scope, specifier string) (t lookup.Target, known bool) {
	name, subpath := splitPackage(specifier)
	if name == "" || name == "~" || strings.HasPrefix(name, "@/") || name == "@" {
		return lookup.Missing, false
	}
	if strings.Contains(name, ":") { // node:fs, https://..., virtual:x
		return lookup.Elsewhere, true
	}
	if name[0] == '#' {
		if len(s.packages) == 0 {
			return lookup.Missing, false
		}
		entry, star := mappedEntry(js.manifest(s.packages[0]).Get("imports"), specifier)
		return js.conditional(s, s.packages[0], entry, specifier, star), true
	}
	dir, known := js.provider(s, name)
	if dir == "" {
		return lookup.Elsewhere, known
	}
	exports := js.manifest(dir).Get("exports")
	switch {
	case hasExports(exports):
		entry, star := exportedEntry(exports, subpath)
		return js.conditional(s, dir, entry, subpath, star), true
	case subpath == ".":
		return js.folder(dir), true
	}
	return js.load(path.Join(dir, subpath)), true
}

func hasExports(exports *jsonc.Value) bool {
	return exports.String() != "" || len(exports.Values()) > 0
}

// exportedEntry returns the part of "exports" for a subpath, or nil, and what its * stands for.
func exportedEntry(exports *jsonc.Value, subpath string) (entry *jsonc.Value, star string) {
	switch {
	case exports.IsObject() && strings.HasPrefix(exports.Items[0].Key(), "."):
		return mappedEntry(exports, subpath)
	case subpath == ".": // without subpaths, all of "exports" is about the package's own name
		return exports, ""
	}
	return nil, ""
}

// splitPackage cuts "@scope/name/sub" into "@scope/name" and "./sub". Without a subpath that is ".".
func splitPackage(specifier string) (name, subpath string) {
	parts := strings.Split(specifier, "/")
	n := 1
	if strings.HasPrefix(specifier, "@") && len(parts) > 1 {
		n = 2
	}
	name = strings.Join(parts[:n], "/")
	return name, "." + specifier[len(name):]
}

// mappedEntry looks a key up in "exports" or "imports".
func mappedEntry(table *jsonc.Value, key string) (entry *jsonc.Value, star string) {
	pattern, star, ok := bestPattern(table.Keys(), key)
	if !ok {
		return nil, ""
	}
	return table.Get(pattern), star
}

// conditional resolves the entry that key matched, where * stands for star.
func (js *Resolver) conditional(s *scope, dir string, entry *jsonc.Value, key, star string) lookup.Target {
	loader := []string{"import", "module"}
	if s.requires {
		loader = []string{"require"}
	}
	usual := slices.Concat([]string{"source", "types", "node", "default"}, loader, s.ts.conditions)
	// The importer's platform is unknown, so other conditions count when the usual ones give no file.
	targets := conditionTargets(nil, entry, func(c string) bool { return slices.Contains(usual, c) })
	targets = conditionTargets(targets, entry, func(string) bool { return true })
	missing := lookup.Missing
	for _, target := range targets {
		target = strings.ReplaceAll(target, "*", star)
		t := lookup.Missing
		if lookup.IsRelative(target) {
			t = js.entryPoint(path.Join(dir, target))
		} else if key[0] == '#' && !strings.HasPrefix(target, "#") {
			own := *js.scope(dir)
			own.requires = s.requires
			t, _ = js.inPackage(&own, target)
		}
		if t.Status == lookup.Resolved {
			return t
		}
		if t.Status == lookup.External {
			missing = t
		}
	}
	return missing
}

// conditionTargets appends, in order, the strings that the active conditions lead to.
func conditionTargets(targets []string, v *jsonc.Value, active func(string) bool) []string {
	if target := v.String(); target != "" {
		return append(targets, target)
	}
	for _, item := range v.Values() {
		if v.IsArray() || active(item.Key()) {
			targets = conditionTargets(targets, item, active)
		}
	}
	return targets
}

// provider returns the project folder that a package name is installed from, or "" if it comes from
// elsewhere, and whether any package.json names it.
func (js *Resolver) provider(s *scope, name string) (dir string, known bool) {
	for i, at := range s.packages {
		manifest := js.manifest(at)
		if i == 0 && manifest.Get("name").String() == name && manifest.Get("exports") != nil {
			return at, true
		}
		for _, field := range []string{"dependencies", "devDependencies", "optionalDependencies", "peerDependencies"} {
			if version := manifest.Get(field).Get(name); version != nil {
				return js.dependency(at, name, version.String()), true
			}
		}
	}
	if len(s.packages) == 0 {
		return "", false
	}
	dir, known = js.members(s.packages[0])[name]
	return dir, known
}

// dependency returns the folder that the package in dir means by one of its dependencies, or "".
func (js *Resolver) dependency(dir, name, version string) string {
	protocol, rest, _ := strings.Cut(version, ":")
	switch {
	case protocol == "file", protocol == "link", protocol == "portal", protocol == "workspace" && lookup.IsRelative(rest):
		if linked := lookup.Locate(dir, rest); js.IsDir(linked) {
			return linked
		}
	case protocol == "workspace":
		if at := strings.LastIndexByte(rest, '@'); at > 0 {
			name = rest[:at]
		}
		return js.members(dir)[name]
	case !strings.ContainsAny(version, ":/"):
		if member := js.members(dir)[name]; member != "" && mayAccept(version, js.manifest(member).Get("version").String()) {
			return member
		}
	}
	return ""
}

// mayAccept is false when a plain range, such as ^1.2.0, is for another major version.
func mayAccept(versionRange, version string) bool {
	wanted, _, _ := strings.Cut(strings.TrimLeft(versionRange, "^~="), ".")
	major, _, _ := strings.Cut(version, ".")
	plain := wanted != "" && strings.Trim(wanted, "0123456789") == "" && !strings.Contains(versionRange, " ")
	return !plain || wanted == major
}
