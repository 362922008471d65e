package imports

import (
	"path"
	"slices"
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/lang"
)

func init() {
	register("c", func(r *Resolver) resolveFunc { return (&cIncludes{Resolver: r}).resolve })
}

type cIncludes struct {
	*Resolver
	targets   memo[site, Target]
	databases memo[string, cDatabase]
}

func (c *cIncludes) resolve(from index.File, imp lang.Import) Target {
	name, angled := strings.CutPrefix(imp.Path, "<")
	name = strings.ReplaceAll(strings.TrimSuffix(name, ">"), `\`, "/")
	if path.IsAbs(name) || !angled && from.Language().Name == "objc" && cIsModuleName(name) {
		return external
	}
	file := from.Path()
	dir := path.Dir(file)
	var dirs []string
	if !angled {
		dirs = append(dirs, dir)
	}
	for _, at := range append(dirs, c.database(dir).searchPath(file, angled)...) {
		if f, ok := c.view.Find(path.Join(at, name)); ok && (f != from || !angled) {
			return resolved(f)
		}
	}
	t := c.targets.get(site{dir, imp.Path}, func() Target { return c.byLayout(dir, name, angled) })
	if angled && slices.Contains(t.Files, from) { // a wrapper of the system's header of the same name
		return external
	}
	return t
}

// cIsModuleName tells the Foundation.NSString of @import from a file name.
func cIsModuleName(name string) bool {
	ext := path.Ext(name)
	return !strings.Contains(name, "/") && (ext == "" || ext != strings.ToLower(ext) && len(ext) > len(".HPP"))
}

// byLayout finds a header without knowing the compiler's options.
func (c *cIncludes) byLayout(dir, name string, angled bool) Target {
	system := cIsSystemHeader(name)
	roots := []string{".", "include", "inc", "src"}
	if angled && system { // a project's own time.h is not <time.h>, unless the project publishes it
		roots = []string{"include"}
	}
	if t := c.above(dir, name, roots...); t.Status == Resolved {
		return t
	}
	if system {
		return external
	}
	suffix := path.Clean(name)
	if angled && !strings.Contains(suffix, "/") {
		suffix = "include/" + suffix
	}
	switch files := c.pathEnds().endingIn(suffix); {
	case len(files) == 1:
		return resolved(files...)
	case len(files) == 0 && (angled || c.pathEnds().isForeign(name)):
		return external
	}
	return unresolved
}
