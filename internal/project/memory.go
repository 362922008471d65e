package project

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"stele-context/internal/project/gitrepo"
)

// CommonDir returns the git folder that the root shares with its other worktrees, or "" if it has none.
func CommonDir(root string) string {
	repo := gitrepo.Locate(root)
	dir := repo.CommonDir
	// A planted .git must not open another project's stores, or make just any folder a place to write.
	if repo.Foreign || !holdsAny(root, []string{".git"}) || !holdsAny(dir, []string{"HEAD"}) || !holdsAny(dir, []string{"objects"}) {
		return ""
	}
	dir, _ = filepath.EvalSymlinks(dir)
	return dir
}

// MainCheckout returns the root of the checkout that a linked worktree belongs to, or "".
func MainCheckout(root string) string {
	if dir := CommonDir(root); filepath.Base(dir) == ".git" && filepath.Dir(dir) != root {
		return filepath.Dir(dir)
	}
	return ""
}

// memoryStorage returns where memory is kept. That is git's own folder, because git clean and git
// worktree remove would erase it anywhere else, and all worktrees must share it.
func (p *Project) memoryStorage() (s storage, name string) {
	if p.IsLibrary() {
		return p.storage, "memory"
	}
	if dir := CommonDir(p.Root); dir != "" && p.storage.chosen == "" && (writable(dir) || holdsAny(dir, []string{"stele-context"})) {
		return storage{base: dir, sub: "stele-context"}, "."
	}
	if main := MainCheckout(p.Root); main != "" && p.storage.chosen != "" {
		if s, err := (&Project{Root: main}).sharedStorage(p.storage.chosen); err == nil {
			return s, "memory"
		}
	}
	return p.storage, "memory"
}

// MemoryDir returns the folder that holds the project's memory. It may not exist yet.
func (p *Project) MemoryDir() string {
	s, name := p.memoryStorage()
	return filepath.Join(s.base, s.sub, name)
}

// OpenMemory opens MemoryDir. Unless create is set, a missing folder is fs.ErrNotExist.
func (p *Project) OpenMemory(create bool) (*os.Root, error) {
	s, name := p.memoryStorage()
	if create {
		dir, err := (&Project{Root: p.Root, storage: s}).openStore(name)
		if err != nil {
			return nil, err
		}
		if err := checkPlain(dir); err != nil {
			dir.Close()
			return nil, err
		}
		return dir, nil
	}
	return Confined{s.base, filepath.Join(s.sub, name)}.Open()
}

// Open opens the folder, if it exists.
func (c Confined) Open() (*os.Root, error) {
	base, err := os.OpenRoot(c.Base)
	if err != nil {
		return nil, err
	}
	defer base.Close()
	return openRoot(base, c.Sub)
}

// A FormerMemory is a folder that may have held notes on the project. It need not exist.
type FormerMemory struct {
	Confined
	// Prefix, such as "web/", is set if its project was a subfolder of this one.
	Prefix string
}

// FormerMemories returns where the memory was while the project had no git repository, or no marker at all.
func (p *Project) FormerMemories() (folders []FormerMemory) {
	if p.IsLibrary() || p.storage.chosen != "" {
		return nil
	}
	used := p.MemoryDir()
	for _, prefix := range append([]string{""}, p.formerRoots(!isDir(used))...) {
		places := []storage{p.storage}
		if prefix != "" {
			places[0] = storage{base: p.Root, sub: prefix + storeName}
		}
		if home, err := (&Project{Root: p.abs(prefix)}).sharedStorage("~/" + storeName); err == nil && home.base != places[0].base {
			places = append(places, home)
		}
		for _, s := range places {
			if sub := filepath.Join(s.sub, "memory"); filepath.Join(s.base, sub) != used {
				folders = append(folders, FormerMemory{Confined{s.base, sub}, prefix})
			}
		}
	}
	return folders
}

// formerRoots returns the subfolders that may have been projects until the root got its marker: those
// on the way to the working directory and, if asked, the root's own. To look in all would slow every call.
func (p *Project) formerRoots(withTopLevel bool) (prefixes []string) {
	if !holdsAny(p.Root, rootMarkers) {
		return nil
	}
	add := func(prefix string) bool {
		isOurs := !holdsAny(p.abs(prefix), rootMarkers)
		if isOurs && !slices.Contains(prefixes, prefix) {
			prefixes = append(prefixes, prefix)
		}
		return isOurs
	}
	if cwd, err := os.Getwd(); err == nil {
		if rel, err := p.resolve(cwd); err == nil && rel != "" && rel != "." {
			for i, c := range rel + "/" {
				if c == '/' && !add(rel[:i]+"/") {
					break
				}
			}
		}
	}
	if withTopLevel {
		entries, _ := os.ReadDir(p.Root) // The sweep reports a root that cannot be read.
		for _, entry := range entries {
			if entry.IsDir() && isDir(filepath.Join(p.Root, entry.Name(), storeName)) {
				add(entry.Name() + "/")
			}
		}
	}
	return prefixes
}

// IsTracked reports whether git tracks a file, which then may be anyone's.
func (p *Project) IsTracked(file string) bool {
	rel, err := p.Rel(file)
	if err != nil {
		return false
	}
	tracked, err := gitrepo.Open(p.Root).ReadIndex()
	return err == nil && tracked.Tracks(rel)
}

// checkPlain refuses a folder in which a write could wait on a pipe, or follow a link onto another file.
func checkPlain(dir *os.Root) error {
	entries, err := fs.ReadDir(dir.FS(), ".")
	for _, entry := range entries {
		if !entry.Type().IsRegular() && !entry.IsDir() {
			return fmt.Errorf("%s is not a plain file; remove it", filepath.Join(dir.Name(), entry.Name()))
		}
	}
	return err
}
