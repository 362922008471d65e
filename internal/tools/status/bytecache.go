package status

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"stele-context/internal/project"
	"stele-context/internal/tools/call"
)

var CleanBytecacheTool = call.Declare(call.Tool{
	Name: "clean_bytecache", Group: "core", Mode: call.Standard, Idempotent: true, OwnView: true,
	Description: "Delete the .pyc files in __pycache__ folders whose source is gone.",
	Example:     "clean-bytecache",
}, cleanBytecache)

// StaleBytecache lists compiled Python files whose source is gone.
type StaleBytecache struct {
	Dirs  []StaleDir `json:"stale_dirs"`
	Total int        `json:"total_stale_files"`
}

// A StaleDir is one __pycache__ folder.
type StaleDir struct {
	Path  string   `json:"path"`
	Files []string `json:"stale_files"`
	Count int      `json:"count"`
}

// CleanedBytecache is the result of clean_bytecache.
type CleanedBytecache struct {
	StaleBytecache
	Cleaned int              `json:"cleaned"`
	Errors  []call.PathError `json:"errors,omitempty"`
}

// staleBytecache looks in the project's own folders, which leaves out links and virtual environments.
func staleBytecache(c *call.Call, root *os.Root) (StaleBytecache, error) {
	stale := StaleBytecache{Dirs: []StaleDir{}}
	tree, err := c.Workspace.Project.Sweep(c.Ctx, nil, project.Sweep{All: true})
	if err != nil {
		return stale, err
	}
	for dir := range tree.Dirs() {
		cache := path.Join(dir, "__pycache__")
		if info, err := root.Lstat(cache); err != nil || !info.IsDir() {
			continue
		}
		entries, err := fs.ReadDir(root.FS(), cache)
		if err != nil {
			c.Notice("%s was not checked: %v.", cache, err)
		}
		var files []string
		for _, entry := range entries {
			if entry.Type().IsRegular() && path.Ext(entry.Name()) == ".pyc" && !hasSource(root, dir, entry.Name()) {
				files = append(files, entry.Name())
			}
		}
		if files != nil {
			stale.Dirs, stale.Total = append(stale.Dirs, StaleDir{cache, files, len(files)}), stale.Total+len(files)
		}
	}
	return stale, nil
}

// hasSource tries the name up to each dot, as tags vary: a.cpython-312.opt-1.pyc, a.cpython-312-pytest-8.0.0.pyc.
func hasSource(root *os.Root, dir, name string) bool {
	for path.Ext(name) != "" {
		name = strings.TrimSuffix(name, path.Ext(name))
		for _, extension := range []string{".py", ".pyw"} {
			if _, err := root.Lstat(path.Join(dir, name+extension)); !errors.Is(err, fs.ErrNotExist) {
				return true
			}
		}
	}
	return false
}

func cleanBytecache(c *call.Call, _ *struct{}) (result CleanedBytecache, err error) {
	root, err := os.OpenRoot(c.Workspace.Project.Root)
	if err != nil {
		return result, fmt.Errorf("cannot open the project: %w", err)
	}
	defer root.Close()
	if result.StaleBytecache, err = staleBytecache(c, root); err != nil {
		return result, err
	}
	for _, dir := range result.Dirs {
		for _, name := range dir.Files {
			if err := root.Remove(path.Join(dir.Path, name)); err != nil {
				result.Errors = append(result.Errors, call.PathError{Path: path.Join(dir.Path, name), Error: err.Error()})
			} else {
				result.Cleaned++
			}
		}
		_ = root.Remove(dir.Path) // It stays unless it is empty.
	}
	return result, nil
}
