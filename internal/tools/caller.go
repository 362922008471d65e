package tools

import (
	"cmp"
	"fmt"
	"os"

	"stele-context/internal/memory/coord"
)

const (
	maxAgentBytes     = 200
	maxSessionIDBytes = 256
)

// actingAgent is the argument that names the caller. Stele's command line calls it the session.
type actingAgent struct {
	Agent string `json:"agent_id" alias:"session_id,session" help:"Who is calling, if not this server or \"default\"."`
}

// agent returns the agent that a call names, or else this process's own.
func (c *call) agent(named string) string {
	if !c.host.options.Server {
		return cmp.Or(named, "default")
	}
	return cmp.Or(named, fmt.Sprintf("stele-context-mcp-%d", os.Getpid()))
}

// actor is agent, with the checkout that the call is about.
func (c *call) actor(named string) coord.Actor {
	return coord.Actor{Agent: c.agent(named), Worktree: c.workspace.Project.Root}
}

func checkAgents(names ...string) error {
	for _, name := range names {
		if len(name) > maxAgentBytes {
			return usageError(fmt.Sprintf("An agent's id has %d bytes; the limit is %d.", len(name), maxAgentBytes), "Use a short name.")
		}
	}
	return nil
}

func checkSessionID(id string) error {
	if len(id) > maxSessionIDBytes {
		return usageError(fmt.Sprintf("session_id has %d bytes; the limit is %d.", len(id), maxSessionIDBytes), "Use a short name.")
	}
	return nil
}
