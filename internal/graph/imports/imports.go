// Package imports ties an import statement to the project files that it names.
//
// # Adding a language
//
// Write one file that calls register from init, as golang.go does. Its start runs once per
// Resolver, when the language is first needed, and what it returns is called concurrently: keep
// what is learned in a [lookup.Memo]. A [lookup.Tree] finds files and reads configuration. A
// language that needs many files gets a package of its own, as JavaScript and Rust have.
package imports

import (
	"slices"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/imports/javascript"
	"stele-context/internal/graph/imports/lookup"
	"stele-context/internal/graph/imports/rust"
	"stele-context/internal/index"
	"stele-context/internal/project"
)

// A Target is what an import names, and its Status what became of the import.
type (
	Target = lookup.Target
	Status = lookup.Status
)

// The values of a Status.
const (
	Unresolved = lookup.Unresolved
	External   = lookup.External
	Resolved   = lookup.Resolved
)

// The languages whose resolvers have a package of their own.
func init() {
	register("js", family{start: func(t *lookup.Tree) resolveFunc { return javascript.New(t).Resolve }})
	register("css", family{start: func(t *lookup.Tree) resolveFunc { return javascript.New(t).ResolveStyle }})
	register("rust", family{
		start:        func(t *lookup.Tree) resolveFunc { return rust.New(t).Resolve },
		declarations: rust.Declarations,
		implicit:     anyName,
		includes:     rust.IsModDeclaration,
	})
}

// A Resolver resolves imports in one view. It is safe for concurrent use, and valid as long as the
// view. Like any reader of a view, it runs under index.Guard.
type Resolver struct {
	// Each family has a tree of its own, which records the configuration that it read.
	trees   map[string]*lookup.Tree
	started lookup.Memo[string, resolveFunc]
}

// New returns a resolver, which reads nothing until it is used.
func New(v *index.View, p *project.Project) *Resolver {
	r := &Resolver{trees: map[string]*lookup.Tree{}}
	for name := range families {
		r.trees[name] = lookup.NewTree(v, p)
	}
	return r
}

// Resolve returns what an import of the file names. For Python and Rust that is the module
// imp.Path alone: see Submodule.
func (r *Resolver) Resolve(from index.File, imp lang.Import) Target {
	name := from.Language().Family
	start := families[name].start
	if start == nil || imp.Path == "" {
		return lookup.Missing
	}
	target := r.started.Get(name, func() resolveFunc { return start(r.trees[name]) })(from, imp)
	if target.Status != Resolved && from.Language().IsTemplate() {
		if included := includedTemplate(r.trees[name], from, imp.Path); included.Status == Resolved {
			return included
		}
	}
	return target
}

// Declarations lists what in a file can change the targets of other files' imports. While it stays
// the same, and so do the project's paths and configuration, an edit moves only the file's own.
func (r *Resolver) Declarations(f index.File) []string {
	name := f.Language().Family
	if list := families[name].declarations; list != nil {
		return list(r.trees[name], f)
	}
	return nil
}

// Trees returns, by family, the trees in which imports are sought. The map is shared.
func (r *Resolver) Trees() map[string]*lookup.Tree { return r.trees }

// Warnings returns, sorted, the faults in the configuration files that were needed so far. Each
// starts with the file's path.
func (r *Resolver) Warnings() (warnings []string) {
	for _, tree := range r.trees {
		warnings = append(warnings, tree.Warnings()...)
	}
	slices.Sort(warnings)
	return slices.Compact(warnings)
}
