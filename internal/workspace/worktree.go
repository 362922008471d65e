package workspace

import (
	"stele-context/internal/index"
	"stele-context/internal/project"
)

// Home returns the main checkout of a linked worktree, and otherwise the project itself.
func (w *Workspace) Home() *project.Project {
	w.findHome.Do(func() {
		w.home = w.Project
		if root := project.MainCheckout(w.Project.Root); root != "" && !w.Project.IsLibrary() {
			if main, err := project.Open(root, project.Options{StorageDir: w.storageDir}); err == nil {
				w.home = main
			}
		}
	})
	return w.home
}

// borrow starts a linked worktree's index from that of the main checkout. Every stamp differs, so
// each file is hashed, but only those with other content are indexed. If there is nothing to
// borrow, the worktree is built like any project.
func (w *Workspace) borrow() {
	if w.Home() == w.Project {
		return
	}
	store, err := index.OpenStore(w.Home())
	if err != nil {
		return
	}
	defer store.Close()
	if saved, err := store.Load(); err == nil {
		w.publish(index.Snapshot{View: saved.View, Tree: saved.Tree})
	}
}
