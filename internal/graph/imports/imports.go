// Package imports ties an import statement to the project files that it names.
//
// # Adding a language
//
// Write one file that calls register from init, as golang.go does. Its function runs once per
// Resolver, when the language is first needed, and what it returns is called concurrently: keep
// what is learned in a [lookup.Memo]. A [lookup.Tree] finds files and reads configuration. A
// language that needs many files gets a package of its own, as JavaScript and Rust have.
package imports

import (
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

// A resolveFunc resolves the imports of one family of languages.
type resolveFunc func(from index.File, imp lang.Import) Target

// families starts with those that have a package of their own, and register adds the others.
var families = map[string]func(*Resolver) resolveFunc{
	"js":   func(r *Resolver) resolveFunc { return r.javascript.Resolve },
	"css":  func(r *Resolver) resolveFunc { return r.javascript.ResolveStyle },
	"rust": func(r *Resolver) resolveFunc { return r.rust.Resolve },
}

// register names the resolver of a lang.Language.Family.
func register(family string, start func(*lookup.Tree) resolveFunc) {
	families[family] = func(r *Resolver) resolveFunc { return start(r.tree) }
}

// Supports reports whether the imports of a language can be resolved. Those of any other are all
// Unresolved.
func Supports(l *lang.Language) bool { return families[l.Family] != nil }

// A Resolver resolves imports in one view. It is safe for concurrent use, and valid as long as the
// view. Like any reader of a view, it runs under index.Guard.
type Resolver struct {
	tree       *lookup.Tree
	started    lookup.Memo[string, resolveFunc]
	javascript *javascript.Resolver
	rust       *rust.Resolver
}

// New returns a resolver, which reads nothing until it is used.
func New(v *index.View, p *project.Project) *Resolver {
	tree := lookup.NewTree(v, p)
	return &Resolver{tree: tree, javascript: javascript.New(tree), rust: rust.New(tree)}
}

// Resolve returns what an import of the file names. For Python and Rust that is the module
// imp.Path alone: see Submodule and IsModule.
func (r *Resolver) Resolve(from index.File, imp lang.Import) Target {
	family := from.Language().Family
	start := families[family]
	if start == nil || imp.Path == "" {
		return lookup.Missing
	}
	return r.started.Get(family, func() resolveFunc { return start(r) })(from, imp)
}

// IsModule reports whether the whole of a Rust import's path is a module with a file of its own.
// With Submodule it tells whether the b of "use a::{b}" is such a module or an item of a.
func (r *Resolver) IsModule(from index.File, imp lang.Import) bool {
	return from.Language().Family == "rust" && r.rust.IsModule(from, imp)
}

// Warnings returns, sorted, the faults in the configuration files that were needed so far. Each
// starts with the file's path.
func (r *Resolver) Warnings() []string { return r.tree.Warnings() }
