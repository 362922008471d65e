package call

import (
	"fmt"
	"os"
	"path/filepath"

	"stele-context/internal/memory/store"
	"stele-context/internal/memory/transfer"
)

// carryMemory brings over what was stored before the project's memory had its present place, as
// before git init. The former folder is only read. It never fails the call.
func (c *Call) carryMemory() (notices []string) {
	p, memory := c.Workspace.Project, c.Workspace.Memory
	for _, former := range p.FormerMemories() {
		dir := filepath.Join(former.Base, former.Sub)
		journal, err := os.Lstat(filepath.Join(dir, store.JournalFile))
		if err != nil {
			continue
		}
		state, isDone := fmt.Sprint(journal.Size(), journal.ModTime().UnixNano()), false
		check := func(tx *store.Tx) error {
			last, _ := transfer.Carried.Get(tx, dir)
			isDone = last == state
			return nil
		}
		if memory.View(check) != nil || isDone || p.IsTracked(filepath.Join(dir, store.JournalFile)) {
			continue
		}
		old := store.New(func(bool) (*os.Root, error) { return former.Open() })
		err = memory.Update(func(to *store.Tx) error {
			if err := check(to); isDone {
				return err // Another process came first.
			}
			err := old.View(func(from *store.Tx) error { return transfer.Carry(to, from, former.Prefix) })
			transfer.Carried.Put(to, dir, state)
			return err
		})
		if notices = append(notices, old.TakeNotices()...); err != nil {
			notices = append(notices, fmt.Sprintf("The notes in %s are left out: %v. The next call tries again.", dir, err))
		} else if !isDone {
			notices = append(notices, fmt.Sprintf("The memory is now in %s. What %s held was carried over.", p.MemoryDir(), dir))
		}
	}
	return notices
}
