package sessions

import (
	"cmp"
	"encoding/json"
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/session"
	"stele-context/internal/memory/store"
	"stele-context/internal/query/rank"
	"stele-context/internal/sys/order"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
)

var RelevantKVTool = call.Declare(call.Tool{
	Name: "get_relevant_kv", Group: "kv", Mode: call.Standard, ReadOnly: true,
	Description: "The chunks that a session saved, with their values, best match for a query first.",
	Example:     `get-relevant-kv review "price rounding"`,
}, getRelevantKV)

type relevantKVArgs struct {
	SessionID string `json:"session_id" is:"required" help:"The session."`
	Query     string `json:"query" is:"required" help:"Words to look for in the chunks, their paths and their values."`
	TopK      int    `json:"top_k" is:"limit" default:"10" help:"The most chunks to list; 0 for no limit."`
	Offset    int    `json:"offset" help:"Rows to skip."`
}

// RelevantKV is the result of get_relevant_kv.
type RelevantKV struct {
	Query       string       `json:"query"`
	Chunks      []SavedChunk `json:"chunks"`
	TotalTokens int          `json:"total_tokens"`
}

// A SavedChunk is a chunk as it is today, with the last value saved for it.
type SavedChunk struct {
	ChunkID      string `json:"chunk_id"`
	Content      string `json:"content"`
	DocumentPath string `json:"document_path"`
	StartLine    int    `json:"start_line,omitempty"`
	EndLine      int    `json:"end_line,omitempty"`
	// RelevanceScore is the share of the query's terms that the row has.
	RelevanceScore float64         `json:"relevance_score"`
	TokenCount     int             `json:"token_count"`
	Turn           int             `json:"turn"`
	Value          json.RawMessage `json:"value"`
	// Stale says that the text changed after the value was saved, and Orphaned that it is gone.
	Stale    bool `json:"stale,omitempty"`
	Orphaned bool `json:"orphaned,omitempty"`
}

func getRelevantKV(c *call.Call, a *relevantKVArgs) (RelevantKV, error) {
	r := RelevantKV{Query: textfile.Clip(a.Query, call.ExcerptBytes)}
	var entries []store.KVEntry
	memoryTexts := map[string]string{}
	err := c.Recall(func(tx *store.Tx) error {
		entries = session.Entries(tx, a.SessionID)
		for _, e := range entries {
			memoryTexts[e.ChunkID] = session.MemoryText(tx, e)
		}
		return nil
	})
	if err != nil {
		return r, err
	}
	if len(entries) == 0 {
		c.Notice("This session has saved nothing; list_sessions names the others.")
	}
	reader := index.NewTextReader(c.View.Project)
	defer reader.Close()
	wanted := rank.TermsOf(a.Query)
	rows := make([]SavedChunk, len(entries))
	for i, e := range entries {
		row, err := savedChunk(c, e, memoryTexts[e.ChunkID], reader)
		if err != nil {
			return r, err
		}
		row.TokenCount = textfile.Tokens(len(row.Content))
		row.RelevanceScore = call.Round(wanted.ShareIn(strings.Join([]string{row.DocumentPath, row.Content, string(row.Value)}, "\n")), 3)
		rows[i] = row
	}
	order.Stable(rows, func(a, b SavedChunk) int { return cmp.Compare(b.RelevanceScore, a.RelevanceScore) })
	r.Chunks = call.PageOf(c, "chunks", rows, a.Offset, a.TopK)
	for _, row := range r.Chunks {
		r.TotalTokens += row.TokenCount
	}
	return r, nil
}

// savedChunk places an entry in today's code. memoryText is the text of a memory chunk.
func savedChunk(c *call.Call, e store.KVEntry, memoryText string, reader *index.TextReader) (row SavedChunk, err error) {
	row = SavedChunk{ChunkID: e.ChunkID, DocumentPath: e.Anchor.Path, Turn: e.Turn, Value: e.Data}
	if memoryText != "" {
		row.Content, row.DocumentPath = memoryText, enrich.MemoryPath(e.ChunkID)
		return row, nil
	}
	place, ok := c.Anchors().Find(e.Anchor)
	if row.Orphaned = !ok || !place.InChunk; row.Orphaned {
		return row, nil
	}
	row.ChunkID, row.DocumentPath, row.Stale = place.Chunk.Key(), place.File.Path(), place.Stale
	row.StartLine, row.EndLine = place.Chunk.StartLine, place.Chunk.EndLine
	row.Content, err = reader.ChunkText(place.Chunk)
	return row, err
}
