package imports

import (
	"iter"
	"path"
	"slices"
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/text/terms"
)

// Paths here are clean and relative to the root, which is ".". One that leaves the root is in no
// view, so looking it up finds nothing.

// upward yields a folder and those above it, ending with the root.
func upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; yield(at) && at != path.Dir(at); {
			at = path.Dir(at)
		}
	}
}

// locate returns the path that a configuration file in dir means by name. An absolute name stays
// absolute, so that it is not taken for a namesake under dir.
func locate(dir, name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}

// within returns the rest of name, if name is prefix or lies below it.
func within(name, prefix string) (rest string, ok bool) {
	if name == prefix {
		return "", true
	}
	if rest, ok = strings.CutPrefix(name, prefix); !ok {
		return "", false
	}
	return strings.CutPrefix(rest, "/")
}

// isOutside reports whether a path leaves the root.
func isOutside(name string) bool {
	_, above := within(name, "..")
	return above || path.IsAbs(name)
}

func isRelative(specifier string) bool {
	first, _, _ := strings.Cut(specifier, "/")
	return first == "." || first == ".."
}

// has reports whether dir holds a file with one of the names.
func (r *Resolver) has(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, ok := r.view.Find(path.Join(dir, name))
		return ok
	})
}

// first resolves to the first file that exists among base followed by each suffix.
func (r *Resolver) first(base string, suffixes ...string) Target {
	for _, suffix := range suffixes {
		if f, ok := r.view.Find(path.Clean(base + suffix)); ok {
			return resolved(f)
		}
	}
	return unresolved
}

// below yields the files with text at any depth in a folder.
func (r *Resolver) below(dir string) iter.Seq[index.File] {
	if dir == "." {
		return r.view.Under("")
	}
	return r.view.Under(dir + "/")
}

// isDir reports whether a folder holds any file with text.
func (r *Resolver) isDir(dir string) bool {
	for range r.below(dir) {
		return true
	}
	return false
}

// nearestWith returns dir or the closest folder above it that holds a file with one of the names.
func (r *Resolver) nearestWith(dir string, names ...string) (string, bool) {
	for at := range upward(dir) {
		if r.has(at, names...) {
			return at, true
		}
	}
	return "", false
}

// foldersWith returns, sorted, the folders that hold a file of that name, which starts with a word.
func (r *Resolver) foldersWith(name string) []string {
	stem := []byte(index.Stem(name))
	start, end := terms.Next(stem, 0)
	term := terms.AppendTerm(nil, terms.AppendParts(nil, stem[start:end])[0])
	var dirs []string
	r.view.PathsWith(string(term), true, func(id index.FileID, hit index.Hit) {
		if hit&index.InName == 0 {
			return
		}
		if file := r.view.File(id).Path(); path.Base(file) == name {
			dirs = append(dirs, path.Dir(file))
		}
	})
	slices.Sort(dirs)
	return dirs
}

// filesWithWord returns the files whose text holds a word, given in lower case.
func (r *Resolver) filesWithWord(word string) map[index.FileID]bool {
	files := map[index.FileID]bool{}
	r.view.FilesWithWord(word, func(id index.FileID, _ index.Hit) { files[id] = true })
	return files
}

// only returns the one answer among the resolved ones, or Unresolved if there are none or they differ.
func only(targets []Target) Target {
	found := unresolved
	for _, t := range targets {
		if t.Status != Resolved {
			continue
		}
		if found.Status == Resolved && !slices.Equal(found.Files, t.Files) {
			return unresolved
		}
		found = t
	}
	return found
}
