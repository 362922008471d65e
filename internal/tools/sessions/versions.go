package sessions

import (
	"fmt"

	"stele-context/internal/memory/session"
	"stele-context/internal/memory/store"
	"stele-context/internal/tools/call"
)

var ChunkHistoryTool = call.Declare(call.Tool{
	Name: "get_chunk_history", Group: "index", Mode: call.Standard, ReadOnly: true,
	Description: "The versions of a chunk, or of a file's chunks, that get_context and detect_changes have seen.",
	Example:     "get-chunk-history --document-path src/cart.py",
}, getChunkHistory)

type chunkHistoryArgs struct {
	ChunkID      string `json:"chunk_id" help:"Only this chunk, by any id that it has had."`
	DocumentPath string `json:"document_path" alias:"document" help:"Only the chunks of this file."`
	Limit        int    `json:"limit" is:"limit" default:"50" help:"The most versions to list; 0 for no limit."`
	Offset       int    `json:"offset" help:"Rows to skip."`
}

// A PastChunk is one version of a chunk. CreatedAt is when it was first seen.
type PastChunk struct {
	ChunkID      string  `json:"chunk_id"`
	Version      int     `json:"version"`
	ContentHash  string  `json:"content_hash"`
	CreatedAt    float64 `json:"created_at"`
	DocumentPath string  `json:"document_path"`
	Symbol       string  `json:"symbol,omitempty"`
	Current      bool    `json:"current"`
}

func getChunkHistory(c *call.Call, a *chunkHistoryArgs) ([]PastChunk, error) {
	path, err := c.Rel(a.DocumentPath)
	if err != nil {
		return nil, err
	}
	var chunks []session.PastChunk
	err = c.Recall(func(tx *store.Tx) error {
		chunks = session.ChunkHistory(tx, path, a.ChunkID)
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(chunks) == 0 {
		c.Notice("No version is recorded. One is when detect_changes reports a file, or get_context reads it with a session_id.")
	}
	return call.Page(c, "versions", len(chunks), a.Offset, a.Limit, func(i int) (PastChunk, error) {
		chunk := chunks[i]
		_, current := c.View.FindChunk(chunk.ID)
		return PastChunk{
			ChunkID: chunk.ID, Version: chunk.Number, ContentHash: fmt.Sprintf("%08x", chunk.Sum),
			CreatedAt: chunk.FirstSeen, DocumentPath: chunk.Path, Symbol: chunk.Symbol, Current: current,
		}, nil
	})
}
