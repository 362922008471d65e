package tools

import (
	"stele-context/internal/memory/anchor"
	"stele-context/internal/memory/coord"
	"stele-context/internal/memory/session"
	"stele-context/internal/memory/store"
)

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

// logSearch adds to a session's search history, once however often the call's tool runs.
func (c *call) logSearch(sessionID, tool, pattern string, checked int, files []string) {
	if sessionID == "" || c.searchLogged {
		return
	}
	c.searchLogged = true
	c.logHistory(func(tx *store.Tx) error {
		session.LogSearch(tx, store.Search{Session: sessionID, Tool: tool, Pattern: pattern, FilesChecked: checked, Files: files, At: store.Now()})
		return checkSessionID(sessionID)
	})
}

// keepVersions keeps texts for later diffs. Failing to is no reason to fail the call.
func (c *call) keepVersions(texts []session.FileText) {
	if err := session.KeepTexts(c.workspace.Project, texts); err != nil {
		c.notice("The text was not kept, so a later change will come without a diff: %v.", err)
	}
}

// lockedAgainst returns those of the paths that another agent has locked, each with its holder.
func (c *call) lockedAgainst(agent string, paths []string) (holders map[string]string, err error) {
	err = c.recall(func(tx *store.Tx) error {
		holders = coord.LockedAgainst(tx, agent, paths, store.Now())
		return nil
	})
	return holders, err
}

// announce tells other agents that files were indexed, modified or removed.
func (c *call) announce(agent, change string, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	return c.remember(func(tx *store.Tx) error {
		coord.Announce(tx, c.actor(agent), change, paths, store.Now())
		return nil
	})
}
