// Package link works out the edges between a project's files, and keeps them from one view, and one
// process, to the next.
//
// With each file's edges it records what they were worked out from, so that an edit costs little:
//
//   - An edited file is linked again.
//   - The imports of a family of languages are resolved again when a path comes or goes, when a
//     configuration file that the family read changes, or when one of its files declares something
//     else to importers.
//   - The uses that need no import are resolved again in the files that consulted a changed key. A
//     key is a name, or the path of a file whose imports were read.
package link

import (
	"slices"

	"stele-context/internal/graph/imports"
	"stele-context/internal/graph/imports/lookup"
)

// A Node is a file of one Table. Nodes count from 0 in the order of their paths.
type Node int32

// A Link is one reason for an edge.
type Link struct {
	// Specifier is the import as written or, if the link is implicit, the name used.
	Specifier string
	Line      int
	// Implicit marks a use that needs no import.
	Implicit bool
}

// ImportCounts says what became of import statements.
type ImportCounts struct {
	Resolved   int `json:"resolved"`
	External   int `json:"external"`
	Unresolved int `json:"unresolved"`
}

// A Table is the links of all the files of a view. It never changes, and holds nothing of the view.
type Table struct {
	paths   []string
	records []*record
	// modules are the sorted sets of files that imports name. A package is one, so that an import
	// of it is stored once and not for each of its files.
	modules [][]Node
	// layout stands for what imports depend on beside the paths: the root and the skipped files.
	layout   uint64
	families map[string]familyState
	reverse  *reverse
}

// A familyState is what resolving the imports of one family of languages read and met.
type familyState struct {
	configs  map[string]lookup.Digest
	warnings []string
}

// A record is the links of one file, and what they and other files' links depend on.
type record struct {
	// version stands for the file's bytes and language.
	version uint64
	family  string
	// declarations stands for what the file declares to importers, and targets for where its own
	// imports lead.
	declarations, targets uint64
	offers                offers

	imports []importLink
	uses    []use
	// consulted is sorted.
	consulted []key
}

// An importLink is one import statement.
type importLink struct {
	specifier string
	line      int32
	status    imports.Status
	// onlyIncludes is as [imports.OnlyIncludes].
	onlyIncludes bool
	// module is a position in the table's modules. The first has no files.
	module int32
}

// A use is the first name by which a file uses another without importing it.
type use struct {
	name string
	line int32
	to   Node
}

// Len returns how many files there are, with edges or without.
func (t *Table) Len() int { return len(t.paths) }

// Path returns a node's path.
func (t *Table) Path(n Node) string { return t.paths[n] }

// Out returns the files that n depends on, in order.
func (t *Table) Out(n Node) (to []Node) {
	for _, l := range t.records[n].imports {
		to = append(to, t.modules[l.module]...)
	}
	for _, u := range t.records[n].uses {
		to = append(to, u.to)
	}
	return others(to, n)
}

// Imported returns the files that n imports, in order. Files of one package use each other in
// circles as a matter of course, so implicit links are left out.
func (t *Table) Imported(n Node) (to []Node) {
	for _, l := range t.records[n].imports {
		if !l.onlyIncludes {
			to = append(to, t.modules[l.module]...)
		}
	}
	return others(to, n)
}

// others sorts nodes, and drops repeats and n itself.
func others(nodes []Node, n Node) []Node {
	slices.Sort(nodes)
	return slices.DeleteFunc(slices.Compact(nodes), func(other Node) bool { return other == n })
}

// Links returns why one file depends on another: its imports or, if it has none, a name that it uses.
func (t *Table) Links(from, to Node) (links []Link) {
	r := t.records[from]
	for _, l := range r.imports {
		if _, ok := slices.BinarySearch(t.modules[l.module], to); ok {
			links = append(links, Link{Specifier: l.specifier, Line: int(l.line)})
		}
	}
	if i := slices.IndexFunc(r.uses, func(u use) bool { return u.to == to }); i >= 0 && links == nil {
		return []Link{{Specifier: r.uses[i].name, Line: int(r.uses[i].line), Implicit: true}}
	}
	return links
}

// Imports counts a file's import statements, and lists those that look like the project's own but
// name no file.
func (t *Table) Imports(n Node) (counts ImportCounts, unresolved []Link) {
	for _, l := range t.records[n].imports {
		switch l.status {
		case imports.Resolved:
			counts.Resolved++
		case imports.External:
			counts.External++
		default:
			counts.Unresolved++
			unresolved = append(unresolved, Link{Specifier: l.specifier, Line: int(l.line)})
		}
	}
	return counts, unresolved
}

// Warnings names the configuration files that could not be read.
func (t *Table) Warnings() (warnings []string) {
	for _, state := range t.families {
		warnings = append(warnings, state.warnings...)
	}
	slices.Sort(warnings)
	return slices.Compact(warnings)
}

// sameEdges reports whether two records of a file lead to the same files, whatever the lines.
func sameEdges(a, b *record) bool {
	return slices.EqualFunc(a.imports, b.imports, func(x, y importLink) bool { return x.module == y.module && x.status == y.status }) &&
		slices.EqualFunc(a.uses, b.uses, func(x, y use) bool { return x.to == y.to })
}
