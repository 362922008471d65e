package lookup

import (
	"path"
	"strings"

	"stele-context/internal/index"
)

// PathEnds finds files by how their paths end, for languages whose search path is set by a build.
type PathEnds struct {
	files   map[string][]index.File // by base name
	Folders map[string]bool         // the base name of every folder
	found   *Memo[string, []index.File]
}

func newPathEnds(v *index.View) PathEnds {
	e := PathEnds{map[string][]index.File{}, map[string]bool{}, new(Memo[string, []index.File])}
	last := ""
	for f := range v.At("") {
		dir, base := path.Split(f.Path())
		e.files[base] = append(e.files[base], f)
		if dir != last {
			for folder := range strings.SplitSeq(strings.TrimSuffix(dir, "/"), "/") {
				e.Folders[folder] = true
			}
			last = dir
		}
	}
	return e
}

// EndingIn returns the files whose paths end with all the parts of name. The slice is shared.
func (e PathEnds) EndingIn(name string) []index.File {
	return e.found.Get(name, func() (files []index.File) {
		for _, f := range e.files[path.Base(name)] {
			if strings.HasSuffix("/"+f.Path(), "/"+name) {
				files = append(files, f)
			}
		}
		return files
	})
}

// IsForeign reports whether name starts with a folder of a name that the project has nowhere.
func (e PathEnds) IsForeign(name string) bool {
	first, _, nested := strings.Cut(name, "/")
	return nested && !IsRelative(name) && !e.Folders[first]
}

// Above resolves name against dir or the nearest folder above it that has it, directly or in one
// of the subfolders.
func (t *Tree) Above(dir, name string, subfolders ...string) Target {
	for at := range Upward(dir) {
		for _, sub := range subfolders {
			if f, ok := t.View.Find(path.Join(at, sub, name)); ok {
				return Found(f)
			}
		}
	}
	return Missing
}
