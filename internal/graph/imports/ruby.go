package imports

import (
	"path"
	"slices"
	"strings"
	"sync"

	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
	"stele-context/internal/text/lazyregexp"
)

func init() { register("ruby", func(r *Resolver) resolveFunc { return newRuby(r).resolve }) }

type rubyResolver struct {
	r         *Resolver
	gems      map[string][]string // the load paths of each folder with a gemspec
	libraries []string            // all of those
	required  memo[site, Target]
	inGems    memo[string, Target]
	constants func() *rubyConstants
}

var (
	rubyRequirePaths = lazyregexp.New(`\.require_paths?\s*=\s*(%w.[^\])}]*|\[[^\]]*|["'].*)`)
	rubyPathWord     = lazyregexp.New(`[\w./-]+`)
)

func newRuby(r *Resolver) *rubyResolver {
	b := &rubyResolver{r: r, gems: map[string][]string{}}
	b.constants = sync.OnceValue(func() *rubyConstants { return newRubyConstants(r) })
	for f := range r.below(".") {
		if path.Ext(f.Path()) != ".gemspec" {
			continue
		}
		dir, folders := path.Dir(f.Path()), []string{"lib"}
		text, _ := r.config(f.Path())
		if m := rubyRequirePaths().FindStringSubmatch(withoutHashComments(text)); m != nil {
			folders = rubyPathWord().FindAllString(strings.TrimPrefix(m[1], "%w"), -1)
		}
		for _, folder := range folders {
			b.gems[dir] = append(b.gems[dir], locate(dir, folder))
			b.libraries = append(b.libraries, locate(dir, folder))
		}
	}
	return b
}

func (b *rubyResolver) resolve(from index.File, imp lang.Import) Target {
	if len(imp.Names) == 1 && imp.Names[0].Name == "*" {
		return b.constants().mixin(from, imp)
	}
	dir := path.Dir(from.Path())
	if isRelative(imp.Path) {
		return b.file(dir, imp.Path)
	}
	return b.required.get(site{dir, imp.Path}, func() Target { return b.require(dir, imp.Path) })
}

// file finds a feature in one folder. Only a name with an extension is taken as it stands, so that
// "rails" is not the executable of that name.
func (b *rubyResolver) file(dir, feature string) Target {
	if path.Ext(feature) == "" {
		return b.r.first(locate(dir, feature), ".rb")
	}
	return b.r.first(locate(dir, feature), ".rb", "")
}

func (b *rubyResolver) require(dir, feature string) Target {
	var own []string
	for at := range upward(dir) {
		if base := path.Base(at); base == "test" || base == "spec" { // test runners add these
			if parent := path.Dir(at); parent == "." || b.gems[parent] != nil || b.r.has(parent, "Gemfile", "Rakefile") {
				own = append(own, at)
			}
		}
		if b.gems[at] == nil {
			own = append(own, path.Join(at, "lib"))
		}
		own = append(own, b.gems[at]...)
	}
	for _, root := range own {
		if t := b.file(root, feature); t.Status == Resolved {
			return t
		}
	}
	t := b.inGems.get(feature, func() Target { return b.fromGems(feature) })
	// A script may add a folder above itself to the load path.
	if t.Status == External && (b.claims(own, feature) || b.claims(b.scriptFolders(dir), feature)) {
		return unresolved
	}
	return t
}

// scriptFolders returns dir and the folders above it, unless it is in a library or a test suite.
func (b *rubyResolver) scriptFolders(dir string) []string {
	if slices.ContainsFunc(strings.Split(dir, "/"), func(name string) bool { return name == "lib" || name == "test" || name == "spec" }) {
		return nil
	}
	return slices.Collect(upward(dir))
}

func (b *rubyResolver) fromGems(feature string) Target {
	var found []Target
	for _, root := range b.libraries {
		if t := b.file(root, feature); t.Status == Resolved {
			found = append(found, t)
		}
	}
	if found == nil && !b.claims(b.libraries, feature) {
		return external
	}
	return only(found)
}

// claims reports whether a missing feature lies under one of ours. A folder alone does not tell:
// a plugin's lib/rack does not make rack/test its own.
func (b *rubyResolver) claims(roots []string, feature string) bool {
	return slices.ContainsFunc(roots, func(root string) bool {
		for dir := range upward(path.Dir(feature)) {
			if dir != "." && b.r.has(root, dir+".rb") {
				return true
			}
		}
		return false
	})
}
