package javascript

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/imports/lookup"
	"stele-context/internal/index"
)

// htmlLink resolves the address of a script or style sheet, or an import in a page's own script.
func (js *Resolver) htmlLink(from index.File, imp lang.Import) lookup.Target {
	if strings.ContainsAny(imp.Path, "{<") && !strings.Contains(imp.Path, "//") { // filled in by a template
		return lookup.Missing
	}
	name, local := urlPath(imp.Path)
	if !local {
		return lookup.Elsewhere
	}
	dir := path.Dir(from.Path())
	takesNames := imp.Alias != "" || imp.Names != nil
	if t := js.First(lookup.Locate(dir, name), ""); t.Status == lookup.Resolved && !takesNames {
		return t
	}
	t := js.script(from, lang.Import{Path: name})
	switch {
	case t.Status == lookup.Resolved:
		return t
	case inNodeModules(name):
		return lookup.Elsewhere
	case path.IsAbs(name):
		return js.Above(dir, name, ".", "public", "static")
	case !takesNames && path.Ext(name) != "":
		return lookup.Missing
	}
	return t
}

// urlPath returns the file name in an address, unless that has a scheme or a host.
func urlPath(address string) (name string, local bool) {
	name = strings.TrimSpace(address)
	if i := strings.IndexAny(name, "?#"); i > 0 {
		name = name[:i]
	}
	if first, _, _ := strings.Cut(name, "/"); strings.Contains(first, ":") || strings.HasPrefix(name, "//") {
		return "", false
	}
	if decoded, err := url.PathUnescape(name); err == nil {
		name = decoded
	}
	return name, true
}

func inNodeModules(name string) bool {
	return slices.Contains(strings.Split(name, "/"), "node_modules")
}
