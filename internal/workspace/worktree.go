package workspace

import (
	"stele-context/internal/index"
	"stele-context/internal/project"
)

// borrow starts a linked worktree's index from that of the main checkout. Every stamp differs, so
// each file is hashed, but only those with other content are indexed. If there is nothing to
// borrow, the worktree is built like any project.
func (w *Workspace) borrow() {
	root := project.MainCheckout(w.Project.Root)
	if root == "" {
		return
	}
	main, err := project.Open(root, project.Options{StorageDir: w.storageDir})
	if err != nil {
		return
	}
	defer main.Close()
	store, err := index.OpenStore(main)
	if err != nil {
		return
	}
	defer store.Close()
	if saved, err := store.Load(); err == nil {
		w.publish(index.Snapshot{View: saved.View, Tree: saved.Tree})
	}
}
