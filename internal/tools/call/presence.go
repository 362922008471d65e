package call

import (
	"stele-context/internal/memory/store"
)

// attend keeps a server in the agent list. One that only reads the index is never entered, so that
// a search creates no memory.
func (c *Call) attend(t *Tool) {
	if c.Host.presence.Registered(c.Workspace.Project.Root) || c.wroteMemory || t.Group == "locks" || t.Group == "messages" {
		c.Heartbeat()
	}
}

// Heartbeat registers a server, or renews its entry. A command and the dashboard are no agents.
func (c *Call) Heartbeat() {
	if c.Host.Options.Server && !c.Host.Options.Dashboard {
		c.Host.presence.Heartbeat(c.Workspace.Memory, c.Actor(""), store.Now())
	}
}
