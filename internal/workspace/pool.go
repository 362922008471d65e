package workspace

import (
	"errors"
	"os"
	"slices"
	"sync"
)

// maxOpen bounds the projects that stay open while idle, as each holds watches and memory.
const maxOpen = 8

// A Pool shares open workspaces between calls.
type Pool struct {
	options Options
	inUse   sync.WaitGroup

	mu sync.Mutex
	// open has the most recently used last.
	open   []*pooled
	closed bool
}

type pooled struct {
	*Workspace
	// folder tells a project from one that was deleted and cloned again at the same path.
	folder os.FileInfo
	users  int
}

// NewPool returns an empty pool.
func NewPool(o Options) *Pool { return &Pool{options: o} }

// Open returns the workspace of a root. It stays open until release is called.
func (p *Pool) Open(root string) (w *Workspace, release func(), err error) {
	return p.OpenLibrary(root, "")
}

// OpenLibrary is Open for the one installed package at a slash path in root.
func (p *Pool) OpenLibrary(root, library string) (w *Workspace, release func(), err error) {
	folder, err := os.Stat(root)
	if err != nil {
		return nil, nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil, nil, errors.New("the server is shutting down")
	}
	var entry *pooled
	isWanted := func(e *pooled) bool {
		return os.SameFile(e.folder, folder) && e.Project.Root == root && e.Project.Library == library
	}
	if i := slices.IndexFunc(p.open, isWanted); i >= 0 {
		entry = p.open[i]
		p.open = slices.Delete(p.open, i, i+1)
	} else {
		if w, err = open(root, library, p.options); err != nil {
			return nil, nil, err
		}
		entry = &pooled{Workspace: w, folder: folder}
		p.evict()
	}
	p.open = append(p.open, entry)
	entry.users++
	p.inUse.Add(1)
	return entry.Workspace, func() {
		p.mu.Lock()
		entry.users--
		p.mu.Unlock()
		p.inUse.Done()
	}, nil
}

// Prepare brings the index of a root up to date in the background. The first call reports any failure.
func (p *Pool) Prepare(root string) {
	go func() {
		if w, release, err := p.Open(root); err == nil {
			defer release()
			_ = w.await(w.ctx, Wait{})
		}
	}()
}

// evict makes room by closing the least recently used idle workspace.
func (p *Pool) evict() {
	i := slices.IndexFunc(p.open, func(e *pooled) bool { return e.users == 0 })
	if len(p.open) >= maxOpen && i >= 0 {
		p.inUse.Go(p.open[i].close)
		p.open = slices.Delete(p.open, i, i+1)
	}
}

// Close waits for the calls under way, then closes every workspace.
func (p *Pool) Close() {
	p.mu.Lock()
	open := p.open
	p.open, p.closed = nil, true
	for _, e := range open {
		if e.users > 0 {
			e.stop()
		}
	}
	p.mu.Unlock()
	p.inUse.Wait()
	for _, e := range open {
		e.close()
	}
}
