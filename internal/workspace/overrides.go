package workspace

import (
	"stele-context/internal/memory/store"
	"stele-context/internal/project"
)

// overrides returns the files that index let in and remove took out. The caller holds the turn.
// While the memory cannot be read, the last known ones hold.
func (w *Workspace) overrides() project.Overrides {
	found, err := w.readOverrides()
	if err == nil {
		w.lastOverrides = found
	} else if !w.overridesFailed {
		w.notify("Earlier calls of index and remove may not be honoured: %v.", err)
	}
	w.overridesFailed = err != nil
	return w.lastOverrides
}

func (w *Workspace) readOverrides() (project.Overrides, error) {
	found := project.Overrides{}
	return found, w.Memory.View(func(tx *store.Tx) error {
		for path, o := range store.Overrides.All(tx) {
			found[path] = o.Include
		}
		return nil
	})
}
