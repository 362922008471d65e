package sessions

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"stele-context/internal/memory/session"
	"stele-context/internal/memory/store"
	"stele-context/internal/text/plural"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
)

var SaveKVTool = call.Declare(call.Tool{
	Name: "save_kv_state", Group: "kv", Mode: call.Standard, Additive: true,
	Description: "Save any JSON per chunk id as a session's next turn. get_relevant_kv gives it back.",
	Example:     `save-kv-state review '{"CHUNK_ID":{"checked":true}}'`,
}, saveKVState)

var RollbackTool = call.Declare(call.Tool{
	Name: "rollback", Group: "kv", Mode: call.Standard, Idempotent: true,
	Description: "Drop what a session saved after a turn. Files are not touched.",
	Example:     "rollback review 0",
}, rollbackSession)

var PruneChunksTool = call.Declare(call.Tool{
	Name: "prune_chunks", Group: "kv", Mode: call.Standard, Idempotent: true,
	Description: "Drop the chunks that a session saved longest ago until the rest fit a token budget.",
	Example:     "prune-chunks review 4000",
}, pruneChunks)

var ListSessionsTool = call.Declare(call.Tool{
	Name: "list_sessions", Group: "kv", Mode: call.Standard, ReadOnly: true,
	Description: "Sessions with their turns and saved tokens, most recently used first.",
	Example:     "list-sessions",
}, listSessions)

// sessionError words a refusal of package session for the caller.
func sessionError(id string, err error) error {
	if errors.Is(err, session.ErrUnknown) {
		return &call.Error{Message: fmt.Sprintf("No session has the id %q.", textfile.Clip(id, call.MaxQuoted)), Hint: "list_sessions names them."}
	}
	if e, ok := errors.AsType[*session.TurnError](err); ok {
		return &call.Error{Message: fmt.Sprintf("target_turn is %d, but the session has saved %s.", e.Turn, plural.Count(e.Saved, "turn", "turns")), Hint: "Turns count from 0."}
	}
	return err
}

type saveKVArgs struct {
	SessionID string                     `json:"session_id" is:"required" help:"The session; it is created if new."`
	KVData    map[string]json.RawMessage `json:"kv_data" is:"required" help:"Any JSON value for each chunk id."`
	ChunkIDs  []string                   `json:"chunk_ids" help:"Save only these keys of kv_data."`
	AgentID   string                     `json:"agent_id" help:"The agent that a new session belongs to."`
}

// SavedTurn is the result of save_kv_state. TotalTokens counts the chunks of this turn.
type SavedTurn struct {
	SessionID     string   `json:"session_id"`
	TurnNumber    int      `json:"turn_number"`
	ChunksSaved   int      `json:"chunks_saved"`
	TotalTokens   int      `json:"total_tokens"`
	UnknownChunks []string `json:"unknown_chunks,omitempty"`
}

func saveKVState(c *call.Call, a *saveKVArgs) (r SavedTurn, err error) {
	if err := call.CheckSessionID(a.SessionID); err != nil {
		return r, err
	}
	values := map[string]json.RawMessage{}
	for _, id := range slices.Sorted(maps.Keys(a.KVData)) {
		if len(a.ChunkIDs) > 0 && !slices.Contains(a.ChunkIDs, id) {
			continue
		}
		if size := len(a.KVData[id]); size > store.MaxTextBytes {
			return r, call.UsageError(fmt.Sprintf("A value of kv_data has %d bytes; the limit is %d.", size, store.MaxTextBytes), "Nothing was saved.")
		}
		values[id] = a.KVData[id]
	}
	err = c.Remember(func(tx *store.Tx) error {
		saved := session.SaveTurn(tx, c.Anchors(), a.SessionID, c.Agent(a.AgentID), values, store.Now())
		r = SavedTurn{a.SessionID, saved.Turn, saved.Chunks, saved.Tokens, saved.Unknown}
		return nil
	})
	return r, err
}

type rollbackArgs struct {
	SessionID  string `json:"session_id" is:"required" help:"The session."`
	TargetTurn int    `json:"target_turn" is:"required" help:"The last turn to keep, from 0."`
}

// RolledBack is the result of rollback.
type RolledBack struct {
	SessionID     string `json:"session_id"`
	PreviousTurn  int    `json:"previous_turn"`
	CurrentTurn   int    `json:"current_turn"`
	ChunksRemoved int    `json:"chunks_removed"`
}

func rollbackSession(c *call.Call, a *rollbackArgs) (r RolledBack, err error) {
	err = c.Remember(func(tx *store.Tx) error {
		undone, err := session.Rollback(tx, a.SessionID, a.TargetTurn, store.Now())
		r = RolledBack{a.SessionID, undone.TurnsBefore, a.TargetTurn, undone.Removed}
		return err
	})
	return r, sessionError(a.SessionID, err)
}

type pruneChunksArgs struct {
	SessionID string `json:"session_id" is:"required" help:"The session."`
	MaxTokens int    `json:"max_tokens" is:"required" help:"The most tokens that its chunks may have."`
}

// PrunedChunks is the result of prune_chunks.
type PrunedChunks struct {
	SessionID      string `json:"session_id"`
	PreviousTokens int    `json:"previous_tokens,omitempty"`
	CurrentTokens  int    `json:"current_tokens"`
	MaxTokens      int    `json:"max_tokens"`
	ChunksPruned   int    `json:"chunks_pruned"`
	TokensSaved    int    `json:"tokens_saved,omitempty"`
	Message        string `json:"message,omitempty"`
}

func pruneChunks(c *call.Call, a *pruneChunksArgs) (PrunedChunks, error) {
	var pruned session.Pruned
	err := c.Remember(func(tx *store.Tx) (err error) {
		pruned, err = session.Prune(tx, a.SessionID, a.MaxTokens, store.Now())
		return err
	})
	r := PrunedChunks{SessionID: a.SessionID, MaxTokens: a.MaxTokens, CurrentTokens: pruned.TokensAfter, ChunksPruned: pruned.Chunks}
	if pruned.TokensBefore <= a.MaxTokens {
		r.Message = "The session already fits."
	} else {
		r.PreviousTokens, r.TokensSaved = pruned.TokensBefore, pruned.TokensBefore-pruned.TokensAfter
	}
	return r, sessionError(a.SessionID, err)
}

type listSessionsArgs struct {
	AgentID string `json:"agent_id" help:"Only this agent's sessions."`
	Limit   int    `json:"limit" is:"limit" help:"How many rows; as many as fit unless set."`
	Offset  int    `json:"offset" help:"Rows to skip."`
}

// A SessionRow is one session. TotalTokens counts each of its chunks once.
type SessionRow struct {
	SessionID   string  `json:"session_id"`
	CreatedAt   float64 `json:"created_at"`
	LastUpdated float64 `json:"last_updated"`
	TurnCount   int     `json:"turn_count"`
	TotalTokens int     `json:"total_tokens"`
	AgentID     string  `json:"agent_id"`
}

func listSessions(c *call.Call, a *listSessionsArgs) (rows []SessionRow, err error) {
	err = c.Recall(func(tx *store.Tx) error {
		sessions := session.List(tx, a.AgentID)
		rows, err = call.Page(c, "sessions", len(sessions), a.Offset, a.Limit, func(i int) (SessionRow, error) {
			s := sessions[i]
			return SessionRow{s.ID, s.CreatedAt, s.UpdatedAt, s.Turns, session.Tokens(session.Entries(tx, s.ID)), s.Agent}, nil
		})
		return err
	})
	return rows, err
}
