package workspace

import (
	"context"

	"stele-context/internal/graph"
	"stele-context/internal/graph/refs"
	"stele-context/internal/index"
)

// linksWorthSaving is how many files a server links before it rewrites the link file, which it does
// in any case when it closes.
const linksWorthSaving = 100

// Graph returns the file graph of a view, at the cost of what changed since the last one, in this
// process or in the one that wrote the link file.
func (w *Workspace) Graph(ctx context.Context, code *refs.Project) (*graph.Graph, error) {
	linked, err := w.links.Link(ctx, code, w.savedLinks)
	if err != nil {
		return nil, err
	}
	if w.links.Behind() >= linksWorthSaving {
		w.saveSoon()
	}
	return graph.New(linked), nil
}

// savedLinks returns the link file, or nil.
func (w *Workspace) savedLinks() []byte {
	store, err := index.OpenStore(w.Project)
	if err != nil {
		return nil
	}
	defer store.Close()
	data, _ := store.Links() // Without it, every file is linked.
	return data
}

// saveLinks writes the link file if it is behind by at least so many files, and reports whether
// another process was in the way.
func (w *Workspace) saveLinks(atLeast int) (busy bool) {
	w.saving.Lock()
	defer w.saving.Unlock()
	if w.links.Behind() < atLeast {
		return false
	}
	store, err := index.OpenStore(w.Project)
	if err != nil {
		return false
	}
	defer store.Close()
	locked, err := store.TryLock()
	if locked {
		w.links.Save(store.SaveLinks)
	}
	return !locked && err == nil
}
