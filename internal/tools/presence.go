package tools

import (
	"log/slog"
	"os"
	"sync"

	"stele-context/internal/memory/store"
)

const (
	heartbeatSeconds = 60
	// An agent that has been silent for forgetSeconds leaves the list.
	forgetSeconds = 24 * 60 * 60
)

// presence is a server's entries in the agent lists of its projects, by root.
type presence struct {
	mu      sync.Mutex
	entries map[string]registration
}

type registration struct {
	agent store.Agent
	store *store.Store
}

// attend keeps a server in the agent list. One that only reads the index is never entered, so that
// a search creates no memory.
func (c *call) attend(t *Tool) {
	p := &c.host.presence
	p.mu.Lock()
	_, registered := p.entries[c.workspace.Project.Root]
	p.mu.Unlock()
	if registered || c.wroteMemory || t.Group == "locks" || t.Group == "messages" {
		c.heartbeat()
	}
}

// heartbeat registers a server, or renews its entry if that is a minute old.
func (c *call) heartbeat() {
	if !c.host.options.Server || c.host.options.Dashboard {
		return
	}
	p, root, now := &c.host.presence, c.workspace.Project.Root, store.Now()
	p.mu.Lock()
	defer p.mu.Unlock()
	r, registered := p.entries[root]
	if !registered {
		r.agent = store.Agent{ID: c.agent(""), Worktree: root, PID: os.Getpid(), StartedAt: now}
	} else if now-r.agent.Heartbeat < heartbeatSeconds {
		return
	}
	r.agent.Heartbeat, r.store = now, c.workspace.Memory
	if p.entries == nil {
		p.entries = map[string]registration{}
	}
	p.entries[root] = r
	r.write()
}

// leave marks the server as stopped wherever it registered.
func (p *presence) leave() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, r := range p.entries {
		// A write would bring back the memory folder of a project that was deleted.
		listed := false
		err := r.store.View(func(tx *store.Tx) error {
			_, listed = store.Agents.Get(tx, r.agent.ID)
			return nil
		})
		if err == nil && listed {
			r.agent.Stopped, r.agent.Heartbeat = true, store.Now()
			r.write()
		}
	}
}

func (r registration) write() {
	err := r.store.Log(func(tx *store.Tx) error {
		for id, other := range store.Agents.All(tx) {
			if r.agent.Heartbeat-other.Heartbeat > forgetSeconds {
				store.Agents.Delete(tx, id)
			}
		}
		store.Agents.Put(tx, r.agent.ID, r.agent)
		return nil
	})
	if err != nil {
		slog.Warn("the agent list was not updated", "project", r.agent.Worktree, "error", err)
	}
}
