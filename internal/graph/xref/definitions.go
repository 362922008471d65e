// Package xref finds the definitions of a name and the code that uses them.
//
// Nothing about references is stored. For each file that holds the name, the code around every
// occurrence is read for what a compiler would use: the declarations in scope, the imports, the
// package, and the stated type of a receiver. What that cannot settle is labelled a guess.
package xref

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
	"stele-context/internal/text/terms"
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

// isMember reports whether the definition is reached through a value or a type.
func (d Definition) isMember() bool {
	return d.Owner != "" || d.Kind == lang.Method || d.Kind == lang.Field
}

// filesWith returns the files that hold every word of name, in the order of their paths.
func filesWith(v *index.View, name string, defining bool) []index.File {
	counts := map[index.FileID]int{}
	words := 0
	for _, word := range terms.Words([]byte(name)) {
		if len(word) > terms.MaxWord || terms.IsLongNumber(word) {
			continue
		}
		words++
		v.FilesWithWord(string(terms.AppendFold(nil, word)), func(id index.FileID, hit index.Hit) {
			if !defining || hit&index.InName != 0 {
				counts[id]++
			}
		})
	}
	if words == 0 { // An operator.
		return slices.SortedFunc(v.Under(""), index.ByPath)
	}
	var files []index.File
	for id, n := range counts {
		if n == words {
			files = append(files, v.File(id))
		}
	}
	slices.SortFunc(files, index.ByPath)
	return files
}

// LastSegment returns the word by which code refers to a name: c for a.b.c, a::c, a#c and the
// selector c:d:.
func LastSegment(name string) string {
	_, last := splitName(name)
	if isSelector(last) {
		last, _, _ = strings.Cut(last, ":")
	}
	return last
}

func isSelector(name string) bool { return strings.HasSuffix(name, ":") && name[0] != ':' }

func splitName(name string) (qualifier, last string) {
	if !strings.ContainsAny(name, `:>.#\`) {
		return "", name
	}
	at, width := -1, 0
	for _, separator := range []string{"::", "->", ".", "#", `\`} {
		// A leading mark is part of the name, as in .button and obj.#secret.
		i := strings.LastIndex(name, separator)
		if i > at && i > 0 && i+len(separator) < len(name) && name[i-1] != '.' {
			at, width = i, len(separator)
		}
	}
	if at < 0 {
		return "", name
	}
	return name[:at], name[at+width:]
}

// Definitions returns what a name may mean, by path and line. The name may be qualified by a type,
// module, package or file, as in Client.send. Headings and data keys count only if no code does.
func Definitions(v *index.View, name string) []Definition {
	return DefinitionsIn(filesWith(v, LastSegment(bare(name)), true), name)
}

func bare(name string) string { return strings.TrimSuffix(strings.TrimSpace(name), "()") }

// DefinitionsIn is [Definitions] for some files.
func DefinitionsIn(files []index.File, name string) []Definition {
	name = bare(name)
	qualifier, last := splitName(name)
	qualifier = strings.Trim(LastSegment(qualifier), "(*)")
	var exact, byFile, other []Definition
	for _, f := range files {
		for i, s := range f.SymbolsWith(last) {
			d := Definition{f, i, s}
			switch {
			case s.Kind == lang.Impl || s.Name != name && s.Name != last && LastSegment(s.Name) != last:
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
	if slices.ContainsFunc(byFile, func(d Definition) bool { return !d.isMember() }) {
		return slices.DeleteFunc(byFile, Definition.isMember)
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

// isEmbedded reports whether the definition is a Go field that only names a type.
func (d Definition) isEmbedded() bool { return d.Kind == lang.Field && d.Prototype }

// isIn reports whether the definition lies directly in something of that name.
func (d Definition) isIn(name string) bool {
	if outer, _ := splitName(d.Name); LastSegment(cmp.Or(outer, d.Owner)) == name {
		return true
	}
	return d.Owner == "" && d.Parent >= 0 && LastSegment(d.File.Outline().Symbols[d.Parent].Name) == name
}

func (d Definition) fileIs(name string) bool {
	dir, base := path.Split(d.File.Path())
	return LastSegment(d.File.Header().Package) == name || index.Stem(base) == name || path.Base(dir) == name
}
