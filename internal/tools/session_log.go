package tools

import (
	"fmt"

	"stele-context/internal/memory/store"
	"stele-context/internal/text/textfile"
)

const (
	// maxLogged bounds the searches, and the readings, of all sessions together.
	maxLogged          = 2000
	maxLoggedFiles     = 20
	maxLoggedTextBytes = 1000
	maxSessionIDBytes  = 256
)

var searchHistoryTool = declare(Tool{
	Name: "get_search_history", Group: "search", Mode: Lite, ReadOnly: true,
	Description: "What agent_grep and search_text already looked for under a session_id, newest first.",
	Example:     "get-search-history review",
}, getSearchHistory)

var readFilesTool = declare(Tool{
	Name: "get_session_read_files", Group: "search", Mode: Lite, ReadOnly: true,
	Description: "Files that get_context read under a session_id, and how much of each changed since.",
	Example:     "get-session-read-files review",
}, getSessionReadFiles)

type sessionLogArgs struct {
	SessionID string `json:"session_id" is:"required" help:"The session."`
	Limit     int    `json:"limit" is:"limit" help:"How many rows; as many as fit unless set."`
	Offset    int    `json:"offset" help:"Rows to skip."`
}

func checkSessionID(id string) error {
	if len(id) > maxSessionIDBytes {
		return usageError(fmt.Sprintf("session_id has %d bytes; the limit is %d.", len(id), maxSessionIDBytes), "Use a short name.")
	}
	return nil
}

// logSearch adds to a session's search history, once however often the call's tool runs.
func (c *call) logSearch(session, tool, pattern string, checked int, files []string) {
	if session == "" || c.searchLogged {
		return
	}
	c.searchLogged = true
	c.logHistory(func(tx *store.Tx) error {
		store.Searches.Put(tx, store.Key(store.Searches.NextID(tx)), store.Search{
			Session: session, Tool: tool, Pattern: textfile.Clip(pattern, maxLoggedTextBytes), At: store.Now(),
			FilesChecked: checked, FilesWithMatches: len(files), Files: files[:min(len(files), maxLoggedFiles)],
		})
		if store.Searches.Len(tx) >= maxLogged {
			store.Searches.Trim(tx, maxLogged*9/10)
		}
		return checkSessionID(session)
	})
}

func sessionSearches(tx *store.Tx, session string) []store.Search {
	return newestRows(tx, store.Searches, func(s store.Search) float64 { return s.At }, func(s store.Search) bool { return s.Session == session })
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

func getSearchHistory(c *call, a *sessionLogArgs) (SearchHistory, error) {
	var rows []PastSearch
	err := c.recall(func(tx *store.Tx) error {
		for _, s := range sessionSearches(tx, a.SessionID) {
			rows = append(rows, PastSearch{s.Pattern, s.Tool, s.FilesChecked, s.FilesWithMatches, s.At})
		}
		return nil
	})
	return SearchHistory{a.SessionID, pageOf(c, "searches", rows, a.Offset, a.Limit)}, err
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

func getSessionReadFiles(c *call, a *sessionLogArgs) ([]ReadFile, error) {
	var reads []store.Read
	err := c.recall(func(tx *store.Tx) error {
		reads = newestRows(tx, store.Reads, func(r store.Read) float64 { return r.At }, func(r store.Read) bool { return r.Session == a.SessionID })
		return nil
	})
	if err != nil {
		return nil, err
	}
	return page(c, "files", len(reads), a.Offset, a.Limit, func(i int) (ReadFile, error) {
		r := reads[i]
		f, exists := c.view.Find(r.Path)
		row := ReadFile{DocumentPath: r.Path, ChunkIDs: append([]string{}, r.ChunkIDs...), ReadAt: r.At, Changed: !exists || versionOf(f) != r.Hash}
		gone := 0
		for _, id := range r.ChunkIDs {
			if _, ok := c.view.FindChunk(id); !ok {
				gone++
			}
		}
		row.StalenessScore = round(float64(gone)/float64(max(1, len(r.ChunkIDs))), 2)
		return row, nil
	})
}
