// Package imports ties an import statement to the project files that it names.
//
// # Adding a language
//
// Write one file that calls register from init, as golang.go does. Its function runs once per
// Resolver, when the language is first needed, and what it returns is called concurrently: keep
// what is learned in a memo. files.go looks up paths, and config.go reads configuration.
package imports

import (
	"sync"

	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
	"stele-context/internal/project"
)

// Status says what became of an import.
type Status uint8

const (
	// Unresolved means that the import looks like the project's own, but names no file.
	Unresolved Status = iota
	// External means the standard library or a dependency.
	External
	// Resolved means that Target.Files are what the import names.
	Resolved
)

func (s Status) String() string { return [...]string{"unresolved", "external", "resolved"}[s] }

// A Target is what an import names.
type Target struct {
	Status Status
	// Files is sorted by path: a Go package's non-test files, otherwise usually one, and none for a
	// Python namespace package. It is shared between calls and must not be modified.
	Files []index.File
}

var (
	unresolved = Target{Status: Unresolved}
	external   = Target{Status: External}
)

func resolved(files ...index.File) Target { return Target{Resolved, files} }

// A resolveFunc resolves the imports of one family of languages.
type resolveFunc func(from index.File, imp lang.Import) Target

var families = map[string]func(*Resolver) resolveFunc{}

// register names the resolver of a lang.Language.Family.
func register(family string, start func(*Resolver) resolveFunc) { families[family] = start }

// Supports reports whether the imports of a language can be resolved. Those of any other are all
// Unresolved.
func Supports(l *lang.Language) bool { return families[l.Family] != nil }

// A Resolver resolves imports in one view. It is safe for concurrent use, and valid as long as the
// view. Like any reader of a view, it runs under index.Guard.
type Resolver struct {
	view    *index.View
	project *project.Project
	started memo[string, resolveFunc]

	// What more than one family or method needs, each made on first use.
	rust       func() *rust
	javascript func() *javascript
	pathEnds   func() pathEnds

	mu       sync.Mutex
	warnings map[string]bool
}

// New returns a resolver, which reads nothing until it is used.
func New(v *index.View, p *project.Project) *Resolver {
	r := &Resolver{view: v, project: p, warnings: map[string]bool{}}
	r.rust = sync.OnceValue(func() *rust { return &rust{Resolver: r} })
	r.javascript = sync.OnceValue(func() *javascript { return newJavascript(r) })
	r.pathEnds = sync.OnceValue(func() pathEnds { return newPathEnds(v) })
	return r
}

// Resolve returns what an import of the file names. For Python and Rust that is the module
// imp.Path alone: see Submodule and IsModule.
func (r *Resolver) Resolve(from index.File, imp lang.Import) Target {
	family := from.Language().Family
	start := families[family]
	if start == nil || imp.Path == "" {
		return unresolved
	}
	return r.started.get(family, func() resolveFunc { return start(r) })(from, imp)
}
