package call

import (
	"cmp"

	"stele-context/internal/memory/changes"
)

const DefaultSession = "default"

func BaselinesOf(c *Call) changes.Baselines {
	return changes.Baselines{Project: c.Workspace.Project, Root: c.View.Project.Root}
}

// MarkSeen resets a session's baseline: for some paths, relative to the root, or else for all.
func (c *Call) MarkSeen(session string, paths ...string) error {
	return BaselinesOf(c).Reset(cmp.Or(session, DefaultSession), c.View.View, paths)
}
