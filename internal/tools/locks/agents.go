package locks

import (
	"stele-context/internal/memory/coord"
	"stele-context/internal/memory/store"
	"stele-context/internal/tools/call"
)

var ListAgentsTool = call.Declare(call.Tool{
	Name: "list_agents", Group: "locks", Mode: call.Standard, ReadOnly: true, OwnView: true,
	Description: "The servers at work on this project, in any worktree. stale means no call for ten minutes.",
	Example:     "list-agents",
}, listAgents)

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

func listAgents(c *call.Call, args *listAgentsArgs) ([]Agent, error) {
	c.Heartbeat() // The caller is in its own first list.
	var rows []Agent
	err := c.Recall(func(tx *store.Tx) error {
		for _, a := range coord.Agents(tx, args.ActiveOnly) {
			row := Agent{a.ID, a.Worktree, a.StartedAt, a.Heartbeat, a.PID, "active", coord.IsStale(a, store.Now())}
			if a.Stopped {
				row.Status = "stopped"
			}
			rows = append(rows, row)
		}
		return nil
	})
	return call.PageOf(c, "agents", rows, args.Offset, args.Limit), err
}
