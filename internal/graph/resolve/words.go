package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
	"stele-context/internal/text/terms"
)

// FilesWith returns, by path, the files that hold every word of a name in one of some fields.
func FilesWith(v *index.View, name string, fields index.Hit) []index.File {
	ids := idsWith(v, name, fields)
	files := make([]index.File, len(ids))
	for i, id := range ids {
		files[i] = v.File(id)
	}
	slices.SortFunc(files, index.ByPath)
	return files
}

// idsWith is FilesWith in the order of ids.
func idsWith(v *index.View, name string, fields index.Hit) (ids []index.FileID) {
	hasWord := false
	for _, word := range terms.Words([]byte(name)) {
		if len(word) > terms.MaxWord || terms.IsLongNumber(word) {
			continue
		}
		var holders []index.FileID
		v.FilesWithWord(string(terms.AppendFold(nil, word)), func(id index.FileID, hit index.Hit) {
			if hit&fields != 0 {
				holders = append(holders, id)
			}
		})
		if hasWord {
			holders = intersect(ids, holders)
		}
		ids, hasWord = holders, true
	}
	if !hasWord { // An operator.
		for f := range v.Under("") {
			ids = append(ids, f.ID)
		}
	}
	return ids
}

// intersect returns what two sorted lists share, at the cost of the shorter.
func intersect(a, b []index.FileID) (both []index.FileID) {
	if len(a) > len(b) {
		a, b = b, a
	}
	for _, id := range a {
		if _, ok := slices.BinarySearch(b, id); ok {
			both = append(both, id)
		}
	}
	return both
}

type wordKey struct {
	name   string
	fields index.Hit
}

// holders is idsWith, remembered. The result must not be changed.
func (p *Project) holders(name string, fields index.Hit) []index.FileID {
	return p.words.Get(wordKey{name, fields}, func() []index.FileID { return idsWith(p.View, name, fields) })
}

// PossibleUsers returns the files that hold a definition's name and whose code could reach it.
func (p *Project) PossibleUsers(d Definition) (files []index.File) {
	mayUse := p.Reachers(d)
	for _, id := range p.holders(lang.LastSegment(d.Name), index.Anywhere) {
		if f := p.View.File(id); f.Language().Family == d.File.Language().Family && mayUse(f) {
			files = append(files, f)
		}
	}
	return files
}

// Reachers returns a test for the files of a definition's language that could use it. It passes
// all of them, unless the language's packages are folders.
func (p *Project) Reachers(d Definition) func(index.File) bool {
	rules, folder := &d.File.Language().Rules, path.Dir(d.File.Path())
	switch {
	case rules.Internal != nil && rules.Internal(lang.LastSegment(d.Name)):
		return func(f index.File) bool { return f.InFolder(folder) }
	case rules.Reach == facts.Folders && !d.Kind.IsType() && !d.IsMember() && folder != ".":
		// Others must import the folder, or call the package by its name.
		importers, namers := p.holders(path.Base(folder), index.Anywhere), p.holders(d.File.Package(), index.Anywhere)
		return func(f index.File) bool {
			_, imports := slices.BinarySearch(importers, f.ID)
			_, names := slices.BinarySearch(namers, f.ID)
			return imports || names || f.InFolder(folder)
		}
	}
	return func(index.File) bool { return true }
}

// definersIn returns the files directly in a folder that may define a name.
func (p *Project) definersIn(folder, name string) []index.FileID {
	ids := p.holders(name, index.InName)
	if len(ids) == 0 || len(ids) == 1 && p.View.File(ids[0]).InFolder(folder) {
		return ids
	}
	return p.folders.Get(name, func() map[string][]index.FileID {
		byFolder := map[string][]index.FileID{}
		for _, id := range ids {
			file := p.View.File(id).Path()
			own := cmp.Or(file[:max(0, strings.LastIndexByte(file, '/'))], ".")
			byFolder[own] = append(byFolder[own], id)
		}
		return byFolder
	})[folder]
}
