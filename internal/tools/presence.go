package tools

import "stele-context/internal/memory/store"

// attend keeps a server in the agent list. One that only reads the index is never entered, so that
// a search creates no memory.
func (c *call) attend(t *Tool) {
	if c.host.presence.Registered(c.workspace.Project.Root) || c.wroteMemory || t.Group == "locks" || t.Group == "messages" {
		c.heartbeat()
	}
}

// heartbeat registers a server, or renews its entry. A command and the dashboard are no agents.
func (c *call) heartbeat() {
	if c.host.options.Server && !c.host.options.Dashboard {
		c.host.presence.Heartbeat(c.workspace.Memory, c.actor(""), store.Now())
	}
}
