package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
)

// A Definition is one symbol of one file.
type Definition struct {
	File index.File
	// Index is its position among the file's symbols.
	Index int
	lang.Symbol
}

// Is reports whether two definitions are the same one.
func (d Definition) Is(other Definition) bool {
	return d.File.ID == other.File.ID && d.Index == other.Index
}

// IsMember reports whether the definition is reached through a value or a type.
func (d Definition) IsMember() bool {
	return d.Owner != "" || d.Kind == lang.Method || d.Kind == lang.Field
}

// Definitions returns what a name may mean, by path and line. The name may be qualified by a type,
// module, package or file, as in Client.send. Headings and data keys count only if no code does.
func Definitions(v *index.View, name string) []Definition {
	return DefinitionsIn(FilesWith(v, lang.LastSegment(Bare(name)), index.InName), name)
}

// Bare drops the spaces and the () with which people write a name.
func Bare(name string) string { return strings.TrimSuffix(strings.TrimSpace(name), "()") }

// DefinitionsIn is [Definitions] for some files.
func DefinitionsIn(files []index.File, name string) []Definition {
	name = Bare(name)
	qualifier, last := lang.SplitName(name)
	qualifier = strings.Trim(lang.LastSegment(qualifier), "(*)")
	var exact, byFile, other []Definition
	for _, f := range files {
		for i, s := range f.SymbolsWith(last) {
			d := Definition{f, i, s}
			switch {
			case s.Kind == lang.Impl || s.Name != name && s.Name != last && lang.LastSegment(s.Name) != last:
			case qualifier != "" && s.Name != name && !d.isIn(qualifier):
				if d.fileIs(qualifier) {
					byFile = append(byFile, d)
				}
			case f.Language().Class != lang.Code || d.isEmbedded():
				other = append(other, d)
			default:
				exact = append(exact, d)
			}
		}
	}
	switch {
	case exact != nil:
		return exact
	case other != nil:
		return other
	}
	// In http.Get the package's function is meant, and not also each of its Get methods.
	if slices.ContainsFunc(byFile, func(d Definition) bool { return !d.IsMember() }) {
		return slices.DeleteFunc(byFile, Definition.IsMember)
	}
	return byFile
}

// Principal drops the definitions that only serve another of the list: prototypes of a function
// with a body, and the constructors of a type.
func Principal(defs []Definition) []Definition {
	hasBody := slices.ContainsFunc(defs, func(d Definition) bool { return !d.Prototype })
	hasType := slices.ContainsFunc(defs, func(d Definition) bool { return d.Kind.IsType() })
	return slices.DeleteFunc(defs, func(d Definition) bool {
		return d.Prototype && hasBody || hasType && d.Kind.Callable() && d.Name == d.Owner
	})
}

// isEmbedded reports whether the definition is a field that only names a type.
func (d Definition) isEmbedded() bool { return d.Kind == lang.Field && d.Prototype }

// isIn reports whether the definition lies directly in something of that name.
func (d Definition) isIn(name string) bool {
	if outer, _ := lang.SplitName(d.Name); lang.LastSegment(cmp.Or(outer, d.Owner)) == name {
		return true
	}
	return d.Owner == "" && d.Parent >= 0 && lang.LastSegment(d.File.Outline().Symbols[d.Parent].Name) == name
}

func (d Definition) fileIs(name string) bool {
	dir, base := path.Split(d.File.Path())
	return lang.LastSegment(d.File.Header().Package) == name || index.Stem(base) == name || path.Base(dir) == name
}
