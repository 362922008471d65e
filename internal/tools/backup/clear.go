package backup

import (
	"errors"
	"fmt"
	"io/fs"

	"stele-context/internal/index"
	"stele-context/internal/memory/store"
	"stele-context/internal/memory/tables"
	"stele-context/internal/project"
	"stele-context/internal/sys/filecache"
	"stele-context/internal/tools/call"
)

// cacheFolders hold what is derived from the project's files, each with a test for the names to
// delete. A running server holds the index's lock open, and a storage_dir may hold source too.
var cacheFolders = map[string]func(name string) bool{
	"index/" + index.Version: func(name string) bool { return name != "lock" },
	"versions":               filecache.Owns,
	"baselines":              filecache.Owns,
}

// Clear empties the memory and deletes the index of the host's project. It is not a tool, so that
// no agent can call it.
func Clear(h *call.Host) error {
	root, err := h.RootFor("", nil)
	if err != nil {
		return err
	}
	p, err := project.Open(root, project.Options{StorageDir: h.Options.StorageDir})
	if err != nil {
		return err
	}
	defer p.Close()
	records := store.New(p.OpenMemory)
	records.CompactBytes = 0 // Otherwise the deleted text would stay in the files.
	if err := records.Update(tables.Empty); err != nil {
		return err
	}
	for name, ours := range cacheFolders {
		if err := emptyFolder(p, name, ours); err != nil {
			return &call.Error{Message: fmt.Sprintf("The memory is empty, but %s could not be deleted: %v", name, err), Hint: "Stop any server on this project, and clear again.", Kind: call.Storage}
		}
	}
	return nil
}

func emptyFolder(p *project.Project, name string, ours func(string) bool) error {
	dir, _, err := p.Store(name)
	if err != nil {
		return err
	}
	defer dir.Close()
	entries, err := fs.ReadDir(dir.FS(), ".")
	for _, entry := range entries {
		if ours(entry.Name()) {
			err = errors.Join(err, dir.RemoveAll(entry.Name()))
		}
	}
	return err
}
