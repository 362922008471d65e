package tools

import (
	"cmp"
	"fmt"
	"slices"

	"stele-context/internal/memory/store"
)

var listAgentsTool = declare(Tool{
	Name: "list_agents", Group: "locks", Mode: Standard, ReadOnly: true, ownView: true,
	Description: "The servers at work on this project, in any worktree. stale means no call for ten minutes.",
	Example:     "list-agents",
}, listAgents)

const (
	staleSeconds  = 600
	maxAgentBytes = 200
)

// actingAgent is the argument that names the caller. Stele's command line calls it the session.
type actingAgent struct {
	Agent string `json:"agent_id" alias:"session_id,session" help:"Who is calling, if not this server or \"default\"."`
}

func checkAgents(names ...string) error {
	for _, name := range names {
		if len(name) > maxAgentBytes {
			return usageError(fmt.Sprintf("An agent's id has %d bytes; the limit is %d.", len(name), maxAgentBytes), "Use a short name.")
		}
	}
	return nil
}

type listAgentsArgs struct {
	ActiveOnly bool `json:"active_only" default:"true" help:"Leave out servers that have stopped."`
	Limit      int  `json:"limit" is:"limit" help:"The most rows; 0 for all."`
	Offset     int  `json:"offset" help:"How many rows to pass over."`
}

// An Agent is a registered server.
type Agent struct {
	ID        string  `json:"agent_id"`
	Worktree  string  `json:"worktree_root"`
	StartedAt float64 `json:"started_at"`
	Heartbeat float64 `json:"last_heartbeat"`
	PID       int     `json:"pid"`
	Status    string  `json:"status"`
	Stale     bool    `json:"stale"`
}

func listAgents(c *call, args *listAgentsArgs) ([]Agent, error) {
	c.heartbeat() // The caller is in its own first list.
	var rows []Agent
	err := c.recall(func(tx *store.Tx) error {
		for _, a := range store.Agents.All(tx) {
			row := Agent{a.ID, a.Worktree, a.StartedAt, a.Heartbeat, a.PID, "active", store.Now()-a.Heartbeat > staleSeconds}
			if a.Stopped {
				row.Status = "stopped"
			}
			if !a.Stopped || !args.ActiveOnly {
				rows = append(rows, row)
			}
		}
		return nil
	})
	slices.SortFunc(rows, func(a, b Agent) int { return cmp.Or(cmp.Compare(b.Heartbeat, a.Heartbeat), cmp.Compare(a.ID, b.ID)) })
	return pageOf(c, "agents", rows, args.Offset, args.Limit), err
}
