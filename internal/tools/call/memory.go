package call

import (
	"stele-context/internal/memory/anchor"
	"stele-context/internal/memory/coord"
	"stele-context/internal/memory/session"
	"stele-context/internal/memory/store"
)

// Recall reads the project's memory.
func (c *Call) Recall(fn func(*store.Tx) error) error {
	c.adoptLegacy()
	return c.Workspace.Memory.View(fn)
}

// Remember writes to the project's memory, all or nothing. A tool runs again if a file changes under
// it, so it must read any text it needs before this, and not after.
func (c *Call) Remember(fn func(*store.Tx) error) error {
	c.adoptLegacy()
	c.wroteMemory = true
	return c.Workspace.Memory.Update(fn)
}

// LogHistory records what a call did. Failing to is no reason to fail the call.
func (c *Call) LogHistory(fn func(*store.Tx) error) {
	if err := c.Workspace.Memory.Log(fn); err != nil {
		c.Notice("This call is missing from the history: %v.", err)
	}
}

// Anchors returns the finder for the call's view.
func (c *Call) Anchors() *anchor.Finder {
	if c.finder == nil {
		c.finder = anchor.NewFinder(c.View.View, anchor.ReaderOf(c.View.Project))
	}
	return c.finder
}

// LogSearch adds to a session's search history, once however often the call's tool runs.
func (c *Call) LogSearch(sessionID, tool, pattern string, checked int, files []string) {
	if sessionID == "" || c.searchLogged {
		return
	}
	c.searchLogged = true
	c.LogHistory(func(tx *store.Tx) error {
		session.LogSearch(tx, store.Search{Session: sessionID, Tool: tool, Pattern: pattern, FilesChecked: checked, Files: files, At: store.Now()})
		return CheckSessionID(sessionID)
	})
}

// KeepVersions keeps texts for later diffs. Failing to is no reason to fail the call.
func (c *Call) KeepVersions(texts []session.FileText) {
	if err := session.KeepTexts(c.Workspace.Project, texts); err != nil {
		c.Notice("The text was not kept, so a later change will come without a diff: %v.", err)
	}
}

// LockedAgainst returns those of the paths that another agent has locked, each with its holder.
func (c *Call) LockedAgainst(agent string, paths []string) (holders map[string]string, err error) {
	err = c.Recall(func(tx *store.Tx) error {
		holders = coord.LockedAgainst(tx, agent, paths, store.Now())
		return nil
	})
	return holders, err
}

// Announce tells other agents that files were indexed, modified or removed.
func (c *Call) Announce(agent, change string, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	return c.Remember(func(tx *store.Tx) error {
		coord.Announce(tx, c.Actor(agent), change, paths, store.Now())
		return nil
	})
}
