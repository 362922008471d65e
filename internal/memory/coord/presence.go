package coord

import (
	"cmp"
	"log/slog"
	"os"
	"sync"

	"stele-context/internal/memory/store"
	"stele-context/internal/sys/order"
)

const (
	heartbeatSeconds = 60
	staleSeconds     = 600
	// An agent that has been silent for forgetSeconds leaves the list.
	forgetSeconds = 24 * 60 * 60
)

// Agents returns the registered servers, the last heard from first.
func Agents(tx *store.Tx, activeOnly bool) (agents []store.Agent) {
	for _, a := range store.Agents.All(tx) {
		if !a.Stopped || !activeOnly {
			agents = append(agents, a)
		}
	}
	order.Sort(agents, func(a, b store.Agent) int {
		return cmp.Or(cmp.Compare(b.Heartbeat, a.Heartbeat), cmp.Compare(a.ID, b.ID))
	})
	return agents
}

// IsStale reports whether an agent has been silent for over ten minutes.
func IsStale(a store.Agent, now float64) bool { return now-a.Heartbeat > staleSeconds }

// Presence is this process's entries in the agent lists of its projects. It makes its own writes, and
// only logs one that fails. The zero value is ready, and safe for concurrent use.
type Presence struct {
	mu         sync.Mutex
	byWorktree map[string]registration
}

type registration struct {
	agent store.Agent
	store *store.Store
}

// Registered reports whether there has been a heartbeat for a worktree.
func (p *Presence) Registered(worktree string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	_, registered := p.byWorktree[worktree]
	return registered
}

// Heartbeat registers the process, or renews its entry if that is a minute old.
func (p *Presence) Heartbeat(s *store.Store, self Actor, now float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	r, registered := p.byWorktree[self.Worktree]
	if !registered {
		r.agent = store.Agent{ID: self.Agent, Worktree: self.Worktree, PID: os.Getpid(), StartedAt: now}
	} else if now-r.agent.Heartbeat < heartbeatSeconds {
		return
	}
	r.agent.Heartbeat, r.store = now, s
	if p.byWorktree == nil {
		p.byWorktree = map[string]registration{}
	}
	p.byWorktree[self.Worktree] = r
	r.write()
}

// Leave marks the process as stopped wherever it registered.
func (p *Presence) Leave(now float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, r := range p.byWorktree {
		// A write would bring back the memory folder of a project that was deleted.
		listed := false
		err := r.store.View(func(tx *store.Tx) error {
			_, listed = store.Agents.Get(tx, r.agent.ID)
			return nil
		})
		if err == nil && listed {
			r.agent.Stopped, r.agent.Heartbeat = true, now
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
