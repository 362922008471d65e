package tools

import (
	"cmp"
	"fmt"
	"os"

	"stele-context/internal/memory/anchor"
	"stele-context/internal/memory/store"
)

// MaxTextBytes bounds one note, summary or message.
const MaxTextBytes = 1 << 20

// recall reads the project's memory.
func (c *call) recall(fn func(*store.Tx) error) error {
	c.adoptLegacy()
	return c.workspace.Memory.View(fn)
}

// remember writes to the project's memory, all or nothing. A tool runs again if a file changes under
// it, so it must read any text it needs before this, and not after.
func (c *call) remember(fn func(*store.Tx) error) error {
	c.adoptLegacy()
	c.wroteMemory = true
	return c.workspace.Memory.Update(fn)
}

// logHistory records what a call did. Failing to is no reason to fail the call.
func (c *call) logHistory(fn func(*store.Tx) error) {
	if err := c.workspace.Memory.Log(fn); err != nil {
		c.notice("This call is missing from the history: %v.", err)
	}
}

// anchors returns the finder for the call's view.
func (c *call) anchors() *anchor.Finder {
	if c.finder == nil {
		c.finder = anchor.NewFinder(c.view.View)
	}
	return c.finder
}

// agent returns the agent that a call names, or else this process's own.
func (c *call) agent(named string) string {
	if !c.host.options.Server {
		return cmp.Or(named, "default")
	}
	return cmp.Or(named, fmt.Sprintf("stele-context-mcp-%d", os.Getpid()))
}
