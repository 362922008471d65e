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
	// latest is last's table, for those who must not wait for a linking.
	latest atomic.Pointer[Table]
	behind atomic.Int64
}

// Clear drops the last table.
func (c *Cache) Clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.last = nil
	c.behind.Store(0)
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
		c.latest.Store(next.Table)
		c.behind.Add(int64(max(next.Relinked, 1)))
	}
	c.last = next
	return next, nil
}

// Behind counts the files that were linked since the link file was read or written.
func (c *Cache) Behind() int { return int(c.behind.Load()) }

// Save hands the link file to write, if it is behind. Linking goes on meanwhile.
func (c *Cache) Save(write func([]byte) error) {
	if c.behind.Swap(0) > 0 {
		_ = write(c.latest.Load().encode()) // A failure only costs the next process some linking.
	}
}
