package link

import (
	"context"
	"sync"
	"sync/atomic"

	"stele-context/internal/graph/refs"
	"stele-context/internal/index"
)

// Linked is a table with the files of its view. It is valid as long as that view.
type Linked struct {
	*Table
	View *index.View
	// Files goes by node, and Nodes by path.
	Files []index.File
	Nodes map[string]Node
	// Relinked counts the files whose links had to be worked out for it.
	Relinked int
}

// A Cache makes the table of a view from that of the one before. The zero value is empty.
type Cache struct {
	mu sync.Mutex
	// last may outlive its view, whose files are then never read.
	last *Linked
	// unsaved is the last table, until it is saved.
	unsaved atomic.Pointer[Table]
}

// Clear drops the last table.
func (c *Cache) Clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.last = nil
	c.unsaved.Store(nil)
}

// Link returns the links of a project's view. An empty cache starts from the link file that saved
// returns, which may be nil or damaged.
func (c *Cache) Link(ctx context.Context, code *refs.Project, saved func() []byte) (*Linked, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.last == nil {
		table, err := decode(saved())
		if err != nil {
			table = new(Table)
		}
		c.last = &Linked{Table: table}
	}
	next, err := update(ctx, c.last, code)
	if err != nil {
		return nil, err
	}
	if next.Table != c.last.Table {
		c.unsaved.Store(next.Table)
	}
	c.last = next
	return next, nil
}

// Unsaved reports whether the last table differs from the link file.
func (c *Cache) Unsaved() bool { return c.unsaved.Load() != nil }

// Save hands the link file to write, if it is behind. Linking goes on meanwhile.
func (c *Cache) Save(write func([]byte) error) {
	if table := c.unsaved.Load(); table != nil && write(table.encode()) == nil {
		c.unsaved.CompareAndSwap(table, nil)
	}
}
