package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stele-context/internal/tools"
)

// isPath reports whether the argument names a file or folder.
func isPath(arg tools.Arg) bool {
	return slices.Contains([]string{"path", "paths", "path_prefix", "file"}, arg.Name) ||
		strings.HasSuffix(arg.Name, "_path") || strings.HasSuffix(arg.Name, "_paths")
}

// A place is where the user stands. Tools speak of paths from the project's root, and people of
// paths from the working directory. The zero value treats the two as one.
type place struct{ root, dir string }

// locate pairs the working directory with the root that the host would choose.
func locate(host *tools.Host, named string) place {
	root, err := host.Root(named)
	if err != nil {
		return place{} // The call reports it.
	}
	dir, err := os.Getwd()
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil || dir == root {
		return place{}
	}
	return place{root, dir}
}

func (p place) inProject(path string) bool {
	rel, err := filepath.Rel(p.root, path)
	return p.root != "" && err == nil && filepath.IsLocal(rel)
}

func (p place) resolveAll(typed []string) []string {
	paths := make([]string, len(typed))
	for i, path := range typed {
		paths[i] = p.resolve(path)
	}
	return paths
}

// resolve makes a typed path absolute if it was meant from the working directory.
func (p place) resolve(typed string) string {
	path := filepath.Join(p.dir, typed)
	if typed == "" || filepath.IsAbs(typed) || !p.inProject(p.dir) && !p.inProject(path) || p.startsAtRoot(typed) {
		return typed
	}
	// As a prefix, "src/" is a folder, while "src" might begin a file's name.
	if os.IsPathSeparator(typed[len(typed)-1]) {
		path += "/"
	}
	return path
}

// startsAtRoot recognises a path copied from a JSON reply: more of it exists from the root than
// from the working directory. The whole need not exist, as it may be a prefix or a deleted file.
func (p place) startsAtRoot(typed string) bool {
	if strings.HasPrefix(filepath.ToSlash(typed), "./") || !filepath.IsLocal(typed) {
		return false
	}
	for path := filepath.Clean(typed); path != filepath.Dir(path); path = filepath.Dir(path) {
		if exists(filepath.Join(p.dir, path)) {
			return false
		}
		if exists(filepath.Join(p.root, path)) {
			return true
		}
	}
	return false
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// shown returns a result's path as seen from a folder of the project, so that an editor can open it.
func (p place) shown(path string) string {
	if !p.inProject(p.dir) {
		return path
	}
	relative, err := filepath.Rel(p.dir, filepath.Join(p.root, path))
	if err != nil {
		return path
	}
	return filepath.ToSlash(relative)
}
