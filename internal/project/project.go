// Package project decides which folder is the project and which of its files
// count. It reads the project's configuration, lists its files as git would,
// notices changes to them cheaply, and keeps every read inside the root.
package project

import (
	"fmt"
	"path/filepath"
	"sync"
)

// Options are the user's choices, which a repository's own files cannot override.
type Options struct {
	StorageDir string // the --storage-dir flag
	// Library, if set, is the slash path of the one installed package to list.
	Library string
}

// A Project is an open project folder. It is safe for concurrent use.
//
// It holds no handle on the root, so that a folder which is deleted and cloned
// again is simply found anew.
type Project struct {
	Root string // absolute, without symbolic links
	// Library is as in Options.
	Library string

	storage storage
	indexes sync.Map // path of a git index -> *cachedIndex
}

// Open opens the project in root, which usually comes from Find. It reads the
// configuration and writes nothing.
func Open(root string, o Options) (*Project, error) {
	root, err := canonical(root)
	if err != nil {
		return nil, fmt.Errorf("open project: %w", err)
	}
	if !isDir(root) {
		return nil, fmt.Errorf("open project: %s is not a folder", root)
	}
	p := &Project{Root: root, Library: o.Library}
	var s settings
	if err := p.readTOML(&s); err != nil {
		return nil, err
	}
	if p.storage, err = p.chooseStorage(o.StorageDir, s.Config.StorageDir); err != nil {
		return nil, err
	}
	return p, nil
}

// Close releases what the project has cached.
func (p *Project) Close() error {
	p.indexes.Clear()
	return nil
}

func (p *Project) abs(rel string) string { return filepath.Join(p.Root, filepath.FromSlash(rel)) }
