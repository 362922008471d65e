package tools

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"stele-context/internal/memory/store"
	"stele-context/internal/text/textfile"
)

var saveKVTool = declare(Tool{
	Name: "save_kv_state", Group: "kv", Mode: Standard,
	Description: "Save any JSON per chunk id as a session's next turn. get_relevant_kv gives it back.",
	Example:     `save-kv-state review '{"CHUNK_ID":{"checked":true}}'`,
}, saveKVState)

var rollbackTool = declare(Tool{
	Name: "rollback", Group: "kv", Mode: Standard,
	Description: "Drop what a session saved after a turn. Files are not touched.",
	Example:     "rollback review 0",
}, rollbackSession)

var pruneChunksTool = declare(Tool{
	Name: "prune_chunks", Group: "kv", Mode: Standard,
	Description: "Drop the chunks that a session saved longest ago until the rest fit a token budget.",
	Example:     "prune-chunks review 4000",
}, pruneChunks)

var listSessionsTool = declare(Tool{
	Name: "list_sessions", Group: "kv", Mode: Standard, ReadOnly: true,
	Description: "Sessions with their turns and saved tokens, most recently used first.",
	Example:     "list-sessions",
}, listSessions)

// touchedSession returns a session as just used, new if need be.
func touchedSession(tx *store.Tx, id, agent string) store.Session {
	s, ok := store.Sessions.Get(tx, id)
	if s.UpdatedAt = store.Now(); !ok {
		s.ID, s.CreatedAt = id, s.UpdatedAt
	}
	s.Agent = cmp.Or(s.Agent, agent)
	return s
}

func knownSession(tx *store.Tx, id string) error {
	if _, ok := store.Sessions.Get(tx, id); !ok {
		return &Error{Message: fmt.Sprintf("No session has the id %q.", textfile.Clip(id, maxQuoted)), Hint: "list_sessions names them."}
	}
	return nil
}

// latestEntries returns the last entry for each chunk of a session, most recent first.
func latestEntries(tx *store.Tx, session string) []store.KVEntry {
	latest := map[string]store.KVEntry{}
	for _, e := range store.KV.All(tx) {
		if old, ok := latest[e.ChunkID]; e.Session == session && (!ok || e.Turn > old.Turn) {
			latest[e.ChunkID] = e
		}
	}
	return slices.SortedFunc(maps.Values(latest), func(a, b store.KVEntry) int {
		return cmp.Or(b.Turn-a.Turn, cmp.Compare(b.Relevance, a.Relevance), cmp.Compare(a.ChunkID, b.ChunkID))
	})
}

func entryTokens(entries []store.KVEntry) (tokens int) {
	for _, e := range entries {
		tokens += e.Tokens
	}
	return tokens
}

// dropEntries deletes some entries of a session, and returns how many.
func dropEntries(tx *store.Tx, session string, drop func(store.KVEntry) bool) (n int) {
	for key, e := range store.KV.All(tx) {
		if e.Session == session && drop(e) {
			store.KV.Delete(tx, key)
			n++
		}
	}
	return n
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

func saveKVState(c *call, a *saveKVArgs) (SavedTurn, error) {
	r := SavedTurn{SessionID: a.SessionID}
	if err := checkSessionID(a.SessionID); err != nil {
		return r, err
	}
	err := c.remember(func(tx *store.Tx) error {
		s := touchedSession(tx, a.SessionID, c.agent(a.AgentID))
		for _, id := range slices.Sorted(maps.Keys(a.KVData)) {
			if len(a.ChunkIDs) > 0 && !slices.Contains(a.ChunkIDs, id) {
				continue
			}
			e := store.KVEntry{Session: s.ID, Turn: s.Turns, ChunkID: id, Data: a.KVData[id]}
			if len(e.Data) > MaxTextBytes {
				return usageError(fmt.Sprintf("A value of kv_data has %d bytes; the limit is %d.", len(e.Data), MaxTextBytes), "Nothing was saved.")
			}
			if chunk, ok := c.view.FindChunk(id); ok {
				e.Anchor, e.Tokens = c.anchors().ToChunk(chunk), textfile.Tokens(chunk.End-chunk.Start)
			} else if m, _ := store.Enrichments.Get(tx, id); m.Text != "" {
				e.Tokens = textfile.Tokens(len(m.Text))
			} else {
				r.UnknownChunks = append(r.UnknownChunks, id)
				continue
			}
			store.KV.Put(tx, e.Key(), e)
			r.ChunksSaved++
			r.TotalTokens += e.Tokens
		}
		r.TurnNumber = s.Turns
		s.Turns++
		store.Sessions.Put(tx, s.ID, s)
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

func rollbackSession(c *call, a *rollbackArgs) (r RolledBack, err error) {
	err = c.remember(func(tx *store.Tx) error {
		if err := knownSession(tx, a.SessionID); err != nil {
			return err
		}
		s := touchedSession(tx, a.SessionID, "")
		if a.TargetTurn >= s.Turns {
			return &Error{Message: fmt.Sprintf("target_turn is %d, but the session has saved %s.", a.TargetTurn, countOf(s.Turns, "turn", "turns")), Hint: "Turns count from 0."}
		}
		r = RolledBack{s.ID, s.Turns, a.TargetTurn, dropEntries(tx, s.ID, func(e store.KVEntry) bool { return e.Turn > a.TargetTurn })}
		// The next save must not overwrite the turn that was kept.
		s.Turns = a.TargetTurn + 1
		store.Sessions.Put(tx, s.ID, s)
		return nil
	})
	return r, err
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

func pruneChunks(c *call, a *pruneChunksArgs) (PrunedChunks, error) {
	r := PrunedChunks{SessionID: a.SessionID, MaxTokens: a.MaxTokens}
	err := c.remember(func(tx *store.Tx) error {
		if err := knownSession(tx, a.SessionID); err != nil {
			return err
		}
		entries := latestEntries(tx, a.SessionID)
		if r.CurrentTokens = entryTokens(entries); r.CurrentTokens <= a.MaxTokens {
			r.Message = "The session already fits."
			return nil
		}
		r.PreviousTokens = r.CurrentTokens
		pruned := map[string]bool{}
		for _, e := range slices.Backward(entries) {
			if r.CurrentTokens > a.MaxTokens {
				r.CurrentTokens, pruned[e.ChunkID] = r.CurrentTokens-e.Tokens, true
			}
		}
		dropEntries(tx, a.SessionID, func(e store.KVEntry) bool { return pruned[e.ChunkID] })
		r.ChunksPruned, r.TokensSaved = len(pruned), r.PreviousTokens-r.CurrentTokens
		store.Sessions.Put(tx, a.SessionID, touchedSession(tx, a.SessionID, ""))
		return nil
	})
	return r, err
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

func listSessions(c *call, a *listSessionsArgs) (rows []SessionRow, err error) {
	err = c.recall(func(tx *store.Tx) error {
		sessions := newestRows(tx, store.Sessions, func(s store.Session) float64 { return s.UpdatedAt },
			func(s store.Session) bool { return a.AgentID == "" || s.Agent == a.AgentID })
		rows, err = page(c, "sessions", len(sessions), a.Offset, a.Limit, func(i int) (SessionRow, error) {
			s := sessions[i]
			return SessionRow{s.ID, s.CreatedAt, s.UpdatedAt, s.Turns, entryTokens(latestEntries(tx, s.ID)), s.Agent}, nil
		})
		return err
	})
	return rows, err
}
