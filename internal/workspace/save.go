package workspace

import (
	"errors"
	"sync/atomic"
	"time"

	"stele-context/internal/index"
)

// saveDelay gathers a burst of edits into one save.
const saveDelay = 500 * time.Millisecond

// saveSoon schedules housekeeping in a server.
func (w *Workspace) saveSoon() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.server || w.saveTimer != nil || w.ctx.Err() != nil {
		return
	}
	w.running.Add(1)
	w.saveTimer = time.AfterFunc(saveDelay, func() {
		defer w.running.Done()
		w.mu.Lock()
		w.saveTimer = nil
		w.mu.Unlock()
		if busy := w.tidy(); busy {
			w.saveSoon()
		}
	})
}

// Save writes what is unsaved now, unless another process is writing.
func (w *Workspace) Save() { w.tidy() }

// tidy compacts the index and saves it, and reports whether another process was in the way. An
// index that cannot be saved is still compacted.
func (w *Workspace) tidy() (busy bool) {
	// It runs on a timer, where a panic would end the process.
	if err := index.Guard(func() error { busy = w.compactAndSave() || w.saveLinks(linksWorthSaving); return nil }); err != nil {
		w.recordSave(err)
	}
	return busy
}

func (w *Workspace) compactAndSave() (busy bool) {
	w.saving.Lock()
	defer w.saving.Unlock()
	var unsaved bool
	w.inTurn(func() error { unsaved = w.unsaved; return nil })
	if !unsaved {
		return false
	}
	store, err := index.OpenStore(w.Project)
	locked := false
	if err == nil {
		defer store.Close()
		locked, err = store.TryLock()
	}
	if locked {
		w.inTurn(func() error { return w.rebase(store) })
	}
	w.compact()
	if locked {
		w.inTurn(func() error { w.save(store); return nil })
	} else if err != nil {
		w.recordSave(err)
	}
	return !locked && err == nil
}

// inTurn runs a step of housekeeping between updates. A step that fails changes nothing.
func (w *Workspace) inTurn(step func() error) {
	w.turn <- struct{}{}
	defer func() { <-w.turn }()
	err := w.stamps.Check()
	if err == nil {
		err = index.Guard(step)
	}
	if errors.Is(err, index.ErrDamaged) {
		w.notify("Rebuilt because %v.", err)
		w.Discard()
	}
}

// rebase moves onto the snapshot of another process, so that all share the same segments and
// their pages.
func (w *Workspace) rebase(store *index.Store) error {
	saved, _ := w.loadNewer(store)
	if saved == nil {
		return nil
	}
	defer saved.View.Release()
	if w.current.Tree == nil {
		return nil
	}
	c := changeTo(*saved, w.current.Tree)
	if c.bytes() > bigUpdateBytes {
		return nil // Ours is whole, and quicker to write than theirs is to mend.
	}
	return w.update(*saved, w.current.Tree, c, nil)
}

// compact rewrites small and mostly dead segments. Reads go on while it builds.
func (w *Workspace) compact() {
	v := w.view()
	defer v.Release()
	var plan *index.Compaction
	var rebuilt []*index.Segment
	err := index.Guard(func() (err error) {
		if plan = v.PlanCompaction(); plan == nil {
			return nil
		}
		c := change{}
		c.include(plan.Files)
		b := build{project: w.Project, config: v.Tree.Config(), done: new(atomic.Int64)}
		rebuilt, err = b.run(w.ctx, c.files)
		return err
	})
	if plan == nil || err != nil {
		return
	}
	w.inTurn(func() error {
		next := w.current
		next.View = next.View.Compacted(plan, rebuilt)
		w.publish(next)
		return nil
	})
}

// save writes the current snapshot to a locked store. The caller holds the turn.
func (w *Workspace) save(store *index.Store) {
	if w.current.Tree == nil {
		return
	}
	saved, err := store.Save(w.current.View, w.current.Tree)
	w.recordSave(err)
	if err == nil {
		w.publish(saved)
		w.unsaved = false
	}
}

// recordSave records the outcome of a save, and tells the user of the first failure in a row.
func (w *Workspace) recordSave(err error) {
	w.mu.Lock()
	first := err != nil && w.saveError == nil
	w.saveError = err
	w.mu.Unlock()
	if first {
		w.notify("Answers are current, but the index could not be saved, so the next start builds it again: %v.", err)
	}
}
