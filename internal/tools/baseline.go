package tools

import (
	"cmp"

	"stele-context/internal/memory/changes"
)

const defaultSession = "default"

func baselinesOf(c *call) changes.Baselines {
	return changes.Baselines{Project: c.workspace.Project, Root: c.view.Project.Root}
}

// markSeen resets a session's baseline: for some paths, relative to the root, or else for all.
func (c *call) markSeen(session string, paths ...string) error {
	return baselinesOf(c).Reset(cmp.Or(session, defaultSession), c.view.View, paths)
}
