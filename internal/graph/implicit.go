package graph

import (
	"context"
	"path"
	"slices"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/refs"
	"stele-context/internal/index"
	"stele-context/internal/text/terms"
)

// needsNoImport lists the families of languages in which one file can use another unannounced.
var needsNoImport = []string{"go", "jvm", "csharp", "swift", "php", "ruby", "elixir", "rust"}

// affectedBy marks the edited files, and those whose implicit links the edits may have changed:
// the ones that hold a name whose definition came, went or was rewritten.
func (g *Graph) affectedBy(edits []edit) []bool {
	redo := make([]bool, g.Len())
	if len(edits) > g.Len()/4 {
		for n := range redo {
			redo[n] = true
		}
		return redo
	}
	for _, e := range edits {
		f := e.before
		if exists(e.after) {
			f = e.after
			redo[g.nodes[f.Path()]] = true
		}
		family, dir := f.Language().Family, path.Dir(f.Path())
		if !slices.Contains(needsNoImport, family) {
			continue
		}
		for _, name := range e.changedNames() {
			for _, word := range terms.Words([]byte(lang.LastSegment(name))) {
				g.view.FilesWithWord(string(terms.AppendFold(nil, word)), func(id index.FileID, _ index.Hit) {
					if user := g.view.File(id); user.Language().Family == family && (family != "go" || user.InFolder(dir)) {
						redo[g.nodes[user.Path()]] = true
					}
				})
			}
		}
	}
	return redo
}

func (e edit) changedNames() (names []string) {
	type version struct {
		home, owner, name string
		// text changes with the chunk that holds its heading.
		text uint32
	}
	counts := map[version]int{}
	for f, sign := range map[index.File]int{e.before: -1, e.after: 1} {
		if !exists(f) {
			continue
		}
		o := f.Outline()
		for _, s := range o.Symbols {
			counts[version{o.Package, s.Owner, s.Name, f.ChunkAt(s.Line).Checksum()}] += sign
		}
	}
	for v, n := range counts {
		if n != 0 {
			names = append(names, v.name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// findUses sets the implicit links of the marked files.
func (g *Graph) findUses(ctx context.Context, code *refs.Project, redo []bool) error {
	var readings []refs.Reading
	packages := map[string]goPackage{}
	for n, f := range g.files {
		if !redo[n] || !slices.Contains(needsNoImport, f.Language().Family) {
			continue
		}
		g.uses[n] = nil
		reading := refs.Reading{File: f, Wanted: mayNameAnotherFile(f.Language())}
		if f.Language().Name == "go" {
			dir := path.Dir(g.paths[n])
			if packages[dir] == nil {
				packages[dir] = g.goPackage(dir)
			}
			if reading.Wanted = packages[dir].namesOutside(f); reading.Wanted == nil {
				continue
			}
		}
		readings = append(readings, reading)
	}
	found, err := code.Uses(ctx, readings)
	for i, uses := range found {
		f := readings[i].File
		n, seen := g.nodes[f.Path()], map[index.FileID]bool{}
		for _, u := range uses {
			to := u.File
			if !seen[to.ID] && (f.Language().Name != "go" || to.InFolder(path.Dir(g.paths[n]))) {
				seen[to.ID] = true
				g.uses[n] = append(g.uses[n], use{Link{Specifier: u.Name, Line: u.At, Implicit: true}, g.paths[g.nodes[to.Path()]]})
			}
		}
	}
	return err
}

// mayNameAnotherFile picks the names of types and modules, and of free functions where there are any.
func mayNameAnotherFile(l *lang.Language) func(string) bool {
	hasFreeFunctions := slices.Contains([]string{"kotlin", "scala", "swift", "php"}, l.Name)
	return func(name string) bool {
		return 'A' <= name[0] && name[0] <= 'Z' || hasFreeFunctions || l.Name == "rust"
	}
}

// A goPackage says which file defines each function, type, value and method of a folder.
type goPackage map[goName]index.FileID

type goName struct {
	name     string
	isMethod bool
}

const severalFiles index.FileID = -1

func (g *Graph) goPackage(dir string) goPackage {
	names, prefix := goPackage{}, dir+"/"
	if dir == "." {
		prefix = ""
	}
	for f := range g.view.Under(prefix) {
		if !f.InFolder(dir) || f.Language().Name != "go" {
			continue
		}
		for _, s := range f.Outline().Symbols {
			key := goName{s.Name, s.Kind == lang.Method}
			if other, ok := names[key]; ok && other != f.ID {
				names[key] = severalFiles
			} else if s.Parent < 0 {
				names[key] = f.ID
			}
		}
	}
	return names
}

// namesOutside returns a test for the names that the package's other files define, or nil if there are none.
func (p goPackage) namesOutside(f index.File) func(string) bool {
	for _, id := range p {
		if id != f.ID {
			return func(name string) bool {
				id, ok := p[goName{name, false}]
				other, isMethod := p[goName{name, true}]
				return ok && id != f.ID || isMethod && other != f.ID
			}
		}
	}
	return nil
}
