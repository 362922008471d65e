package imports

import (
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract"
	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
)

func init() { register("lua", func(r *Resolver) resolveFunc { return newLua(r).resolve }) }

type luaResolver struct {
	r *Resolver
	// roots maps the first part of a module's name to the lua folders that hold it. Those of tests
	// are left out, since they mock other plugins.
	roots    map[string][]string
	atTop    map[string]bool // the same for the project's root
	anywhere memo[string, Target]
}

func newLua(r *Resolver) *luaResolver {
	l := &luaResolver{r: r, roots: map[string][]string{}, atTop: map[string]bool{}}
	seen := map[site]bool{}
	for f := range r.below(".") {
		name, ok := strings.CutSuffix(f.Path(), ".lua")
		if !ok {
			continue
		}
		parts := strings.Split(name, "/")
		l.atTop[parts[0]] = true
		if i := slices.Index(parts[:len(parts)-1], "lua"); i >= 0 && f.Traits()&extract.Test == 0 {
			if at := (site{path.Join(parts[:i+1]...), parts[i+1]}); !seen[at] {
				seen[at] = true
				l.roots[at.specifier] = append(l.roots[at.specifier], at.dir)
			}
		}
	}
	return l
}

// luaBuiltIn holds the libraries that are loaded before any file is looked for, in Lua and LuaJIT.
var luaBuiltIn = []string{"coroutine", "debug", "io", "math", "os", "package", "string", "table", "utf8", "bit", "ffi", "jit"}

func (l *luaResolver) resolve(from index.File, imp lang.Import) Target {
	if slices.Contains(luaBuiltIn, imp.Path) {
		return external
	}
	name := strings.ReplaceAll(imp.Path, ".", "/")
	in := func(root string) Target { return l.r.first(path.Join(root, name), ".lua", "/init.lua") }
	for dir := range upward(path.Dir(from.Path())) {
		if t := in(path.Join(dir, "lua")); t.Status == Resolved {
			return t
		}
	}
	return l.anywhere.get(name, func() Target {
		if t := in("."); t.Status == Resolved {
			return t
		}
		head, _, _ := strings.Cut(name, "/")
		if l.roots[head] == nil && !l.atTop[head] {
			return external
		}
		var found []Target
		for _, root := range l.roots[head] {
			found = append(found, in(root))
		}
		return only(found)
	})
}
