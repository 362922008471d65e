package imports

import (
	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/imports/lookup"
	"stele-context/internal/index"
)

// A resolveFunc resolves the imports of one family of languages.
type resolveFunc func(from index.File, imp lang.Import) Target

// A family is how the imports of a lang.Language.Family work. Only start is required.
type family struct {
	start func(*lookup.Tree) resolveFunc
	// declarations lists what in a file can change the targets of other files' imports. Without it,
	// files are named by their paths alone.
	declarations func(*lookup.Tree, index.File) []string
	// implicit picks the names by which a file may use another that it does not import.
	implicit func(l *lang.Language, name string) bool
	// includes picks the imports that only make a file part of the build.
	includes func(lang.Import) bool
}

var families = map[string]family{}

func register(name string, f family) { families[name] = f }

// Supports reports whether the imports of a language can be resolved. Those of any other are all
// Unresolved.
func Supports(l *lang.Language) bool { return families[l.Family].start != nil }

// Implicit returns a test for the names by which a file may use another that it does not import,
// or nil if the language has none.
func Implicit(l *lang.Language) func(name string) bool {
	picks := families[l.Family].implicit
	if picks == nil {
		return nil
	}
	return func(name string) bool { return l.Ambient != nil || picks(l, name) }
}

// OnlyIncludes reports whether an import makes a file part of the build and says nothing of use, as
// Rust's "mod x" does.
func OnlyIncludes(l *lang.Language, imp lang.Import) bool {
	includes := families[l.Family].includes
	return includes != nil && includes(imp)
}

func anyName(*lang.Language, string) bool { return true }

// capitalized picks the names of types and modules.
func capitalized(_ *lang.Language, name string) bool {
	return name != "" && 'A' <= name[0] && name[0] <= 'Z'
}

// outerNames is the declarations of a language whose imports name what files declare: the file's
// package, its own imports, and all its names but those of methods.
func outerNames(_ *lookup.Tree, f index.File) []string {
	o := f.Outline()
	names := []string{o.Package}
	for _, imp := range o.Imports {
		names = append(names, imp.Path, imp.Alias)
		for _, b := range imp.Names {
			names = append(names, b.Name, b.Alias)
		}
	}
	for _, s := range o.Symbols {
		if s.Owner != "" && s.Kind.Callable() {
			continue
		}
		if names = append(names, s.Kind.String(), s.QualifiedName()); s.Parent >= 0 {
			names = append(names, o.Symbols[s.Parent].Name)
		}
	}
	return names
}
