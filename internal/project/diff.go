package project

import (
	"slices"
	"strings"
)

// Diff returns the files of new whose content may differ from old, and the paths
// that only old has, each sorted by path. old may be nil.
//
// A file that old saw just after a write counts as changed once its folder has
// been swept again, since a second write may have left the same stamp.
func Diff(old, new *Tree) (changed []File, removed []string) {
	var d differ
	if old == nil {
		d.compare(&node{}, new.root)
	} else {
		d.compare(old.root, new.root)
	}
	slices.SortFunc(d.changed, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	slices.Sort(d.removed)
	return d.changed, d.removed
}

type differ struct {
	changed []File
	removed []string
}

func (d *differ) compare(old, new *node) {
	if old == new {
		return
	}
	if !sameSlice(old.files, new.files) {
		d.compareFiles(old, new)
	}
	for _, dir := range new.dirs {
		if before := old.child(dir.prefix); before != nil {
			d.compare(before, dir)
		} else {
			d.compare(&node{}, dir)
		}
	}
	for _, dir := range old.dirs {
		if new.child(dir.prefix) == nil {
			d.compare(dir, &node{})
		}
	}
}

func (d *differ) compareFiles(old, new *node) {
	before := old.files
	for _, f := range new.files {
		for ; len(before) > 0 && before[0].name < f.name; before = before[1:] {
			d.removed = append(d.removed, old.prefix+before[0].name)
		}
		known := len(before) > 0 && before[0].name == f.name
		if !known || before[0].racy || before[0].stamp != f.stamp {
			d.changed = append(d.changed, File{new.prefix + f.name, f.stamp.Size})
		}
		if known {
			before = before[1:]
		}
	}
	for _, f := range before {
		d.removed = append(d.removed, old.prefix+f.name)
	}
}

// sameSlice reports whether a and b are the same memory, not merely equal.
func sameSlice[T any](a, b []T) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
}
