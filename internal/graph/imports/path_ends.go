package imports

import (
	"path"
	"strings"

	"stele-context/internal/index"
)

// pathEnds finds files by how their paths end, for languages whose search path is set by a build.
type pathEnds struct {
	files   map[string][]index.File // by base name
	folders map[string]bool         // the base name of every folder
	found   *memo[string, []index.File]
}

func newPathEnds(v *index.View) pathEnds {
	e := pathEnds{map[string][]index.File{}, map[string]bool{}, new(memo[string, []index.File])}
	last := ""
	for f := range v.At("") {
		dir, base := path.Split(f.Path())
		e.files[base] = append(e.files[base], f)
		if dir != last {
			for folder := range strings.SplitSeq(strings.TrimSuffix(dir, "/"), "/") {
				e.folders[folder] = true
			}
			last = dir
		}
	}
	return e
}

// endingIn returns the files whose paths end with all the parts of name. The slice is shared.
func (e pathEnds) endingIn(name string) []index.File {
	return e.found.get(name, func() (files []index.File) {
		for _, f := range e.files[path.Base(name)] {
			if strings.HasSuffix("/"+f.Path(), "/"+name) {
				files = append(files, f)
			}
		}
		return files
	})
}

// isForeign reports whether name starts with a folder of a name that the project has nowhere.
func (e pathEnds) isForeign(name string) bool {
	first, _, nested := strings.Cut(name, "/")
	return nested && !isRelative(name) && !e.folders[first]
}

// above resolves name against dir or the nearest folder above it that has it, directly or in one
// of the subfolders.
func (r *Resolver) above(dir, name string, subfolders ...string) Target {
	for at := range upward(dir) {
		for _, sub := range subfolders {
			if f, ok := r.view.Find(path.Join(at, sub, name)); ok {
				return resolved(f)
			}
		}
	}
	return unresolved
}
