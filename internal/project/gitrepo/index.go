package gitrepo

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

const maxIndexFile = 1 << 30

// An Index is the set of paths that git tracks, relative to the checkout's top.
// The zero Index is empty.
type Index struct {
	paths []string // sorted; in lower case with fold
	fold  bool
}

// ReadIndex reads the checkout's index. A repository without one tracks nothing.
func (r *Repo) ReadIndex() (*Index, error) {
	file, err := r.readIndexFile(r.IndexFile())
	if errors.Is(err, fs.ErrNotExist) {
		return &Index{}, nil
	}
	if err != nil {
		return nil, err
	}
	paths := file.paths
	if file.shared != "" {
		shared, err := r.readIndexFile(filepath.Join(r.GitDir, "sharedindex."+file.shared))
		if err != nil {
			return nil, err
		}
		clearMarked(shared.paths, file.deleted)
		// An entry that replaces a shared one keeps its path and has none of its own.
		paths = slices.DeleteFunc(append(paths, shared.paths...), func(p string) bool { return p == "" })
	}
	if r.IgnoreCase {
		for i, p := range paths {
			paths[i] = strings.ToLower(p)
		}
	}
	slices.Sort(paths)
	return &Index{paths, r.IgnoreCase}, nil
}

func (r *Repo) readIndexFile(name string) (*indexFile, error) {
	data, err := ReadFile(name, maxIndexFile)
	if err != nil {
		return nil, err
	}
	file, err := parseIndex(data, r.hashSize)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return file, nil
}

// Tracks reports whether path is a tracked file, a submodule, or a folder
// that holds one of those.
func (x *Index) Tracks(path string) bool {
	if x.fold {
		path = strings.ToLower(path)
	}
	if _, found := slices.BinarySearch(x.paths, path); found {
		return true
	}
	// This also finds the "folder/" entries of a sparse index.
	path += "/"
	i, _ := slices.BinarySearch(x.paths, path)
	return i < len(x.paths) && strings.HasPrefix(x.paths[i], path)
}
