package sessions

import (
	"stele-context/internal/memory/session"
	"stele-context/internal/memory/store"
	"stele-context/internal/tools/call"
)

var SearchHistoryTool = call.Declare(call.Tool{
	Name: "get_search_history", Group: "search", Mode: call.Lite, ReadOnly: true,
	InWorktrees: true,
	Description: "What agent_grep and search_text already looked for under a session_id, newest first.",
	Example:     "get-search-history review",
}, getSearchHistory)

var ReadFilesTool = call.Declare(call.Tool{
	Name: "get_session_read_files", Group: "search", Mode: call.Lite, ReadOnly: true,
	InWorktrees: true,
	Description: "Files that get_context read under a session_id, and how much of each changed since.",
	Example:     "get-session-read-files review",
}, getSessionReadFiles)

type sessionLogArgs struct {
	SessionID string `json:"session_id" is:"required" help:"The session."`
	Limit     int    `json:"limit" is:"limit" help:"How many rows; as many as fit unless set."`
	Offset    int    `json:"offset" help:"Rows to skip."`
}

// SearchHistory is the result of get_search_history.
type SearchHistory struct {
	SessionID string       `json:"session_id"`
	Searches  []PastSearch `json:"searches"`
}

// A PastSearch is one logged search.
type PastSearch struct {
	Pattern          string  `json:"pattern"`
	Tool             string  `json:"tool"`
	FilesChecked     int     `json:"files_checked"`
	FilesWithMatches int     `json:"files_with_matches"`
	SearchedAt       float64 `json:"searched_at"`
}

func getSearchHistory(c *call.Call, a *sessionLogArgs) (SearchHistory, error) {
	var rows []PastSearch
	err := c.Recall(func(tx *store.Tx) error {
		for _, s := range session.Searches(tx, a.SessionID) {
			rows = append(rows, PastSearch{s.Pattern, s.Tool, s.FilesChecked, s.FilesWithMatches, s.At})
		}
		return nil
	})
	return SearchHistory{a.SessionID, call.PageOf(c, "searches", rows, a.Offset, a.Limit)}, err
}

// A ReadFile is a session's last reading of a file.
type ReadFile struct {
	DocumentPath string   `json:"document_path"`
	ChunkIDs     []string `json:"chunk_ids"`
	ReadAt       float64  `json:"read_at"`
	// StalenessScore is the share of the chunks read that the file no longer has.
	StalenessScore float64 `json:"staleness_score"`
	Changed        bool    `json:"changed"`
}

func getSessionReadFiles(c *call.Call, a *sessionLogArgs) ([]ReadFile, error) {
	var reads []store.Read
	err := c.Recall(func(tx *store.Tx) error {
		reads = session.Reads(tx, a.SessionID)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return call.Page(c, "files", len(reads), a.Offset, a.Limit, func(i int) (ReadFile, error) {
		r := reads[i]
		changed, staleness := session.SinceRead(c.View.View, r)
		return ReadFile{r.Path, append([]string{}, r.ChunkIDs...), r.At, call.Round(staleness, 2), changed}, nil
	})
}
