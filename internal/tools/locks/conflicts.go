package locks

import (
	"stele-context/internal/memory/coord"
	"stele-context/internal/memory/store"
	"stele-context/internal/tools/call"
)

var ConflictsTool = call.Declare(call.Tool{
	Name: "get_conflicts", Group: "locks", Mode: call.Full, ReadOnly: true, OwnView: true,
	Description: "Stolen locks, and index or remove calls that a lock or a changed version refused. Newest first.",
	Example:     "get-conflicts src/main.go",
}, getConflicts)

type conflictsArgs struct {
	Path   string `json:"document_path" is:"positional" help:"Only those about this file."`
	Agent  string `json:"agent_id" help:"Only those with this agent on either side."`
	Limit  int    `json:"limit" default:"20" is:"limit" help:"The most rows; 0 for all."`
	Offset int    `json:"offset" help:"How many rows to pass over."`
}

// Conflicts is the result of document_lock's conflicts action.
type Conflicts struct {
	Conflicts []Conflict `json:"conflicts"`
}

// A Conflict is a stolen lock or a refused change. Holder is null if no lock was involved.
type Conflict struct {
	ID         int     `json:"id"`
	Path       string  `json:"document_path"`
	Holder     *string `json:"agent_a"`
	Agent      string  `json:"agent_b"`
	Type       string  `json:"conflict_type"`
	Expected   *int64  `json:"expected_version"`
	Actual     *int64  `json:"actual_version"`
	Resolution string  `json:"resolution"`
	CreatedAt  float64 `json:"created_at"`
}

func getConflicts(c *call.Call, args *conflictsArgs) ([]Conflict, error) {
	path, err := c.Rel(args.Path)
	if err != nil {
		return nil, err
	}
	var rows []Conflict
	err = c.Recall(func(tx *store.Tx) error {
		for _, k := range coord.Conflicts(tx, path, args.Agent) {
			row := Conflict{k.ID, k.Path, nil, k.Agent, k.Type, k.Expected, k.Actual, k.Resolution, k.At}
			if k.Holder != "" {
				row.Holder = new(k.Holder)
			}
			rows = append(rows, row)
		}
		return nil
	})
	return call.PageOf(c, "conflicts", rows, args.Offset, args.Limit), err
}
