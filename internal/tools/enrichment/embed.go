package enrichment

import (
	"errors"
	"fmt"
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/store"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
)

var LlmEmbedTool = call.Declare(call.Tool{
	Name: "llm_embed", Group: "embeddings", Mode: call.Lite, Idempotent: true,
	Description: "Give a chunk a search vector, from text or 32 fingerprint_values. A new chunk_id saves text as a memory.",
	Example:     `llm-embed "Deploys need the staging flag" deploy-rule`,
}, llmEmbed)

const embeddedRunes = 4000

type llmEmbedArgs struct {
	Text        string    `json:"text" is:"required" help:"The text; its first 4,000 characters count."`
	ChunkID     string    `json:"chunk_id" is:"required" help:"A chunk, or a name of your own for a memory chunk."`
	Fingerprint []float64 `json:"fingerprint_values" help:"32 numbers from -1 to 1, to use as the vector."`
	AgentID     string    `json:"agent_id" help:"Who is writing. Another agent's lock on the chunk's file refuses the call."`
}

func llmEmbed(c *call.Call, args *llmEmbedArgs) (StoredOne, error) {
	id := args.ChunkID
	switch {
	case strings.TrimSpace(id) == "" || len(id) > call.MaxNameBytes:
		return StoredOne{}, call.UsageError(fmt.Sprintf("chunk_id must have 1 to %d bytes.", call.MaxNameBytes), "Name a chunk, or a new memory.")
	case strings.TrimSpace(args.Text) == "":
		return StoredOne{}, call.UsageError("The text is empty.", "Say what the chunk is about.")
	}
	text := fmt.Sprintf("%.*s", embeddedRunes, args.Text)
	vector, err := enrich.TextVector(text, args.Fingerprint)
	if err != nil {
		return StoredOne{}, call.UsageError("Nothing was stored: "+err.Error()+".", "")
	}
	if len(text) < len(args.Text) {
		c.Notice("Only the first %d characters of the text were used.", embeddedRunes)
	}
	chunk, inFile := c.View.FindChunk(id)
	if !inFile {
		return storeMemoryChunk(c, id, text, vector)
	}
	path := chunk.File.Path()
	holders, err := c.LockedAgainst(c.Agent(args.AgentID), []string{path})
	if err != nil || holders[path] != "" {
		return StoredOne{ChunkID: id, Error: fmt.Sprintf("%s is locked by agent %q.", path, holders[path])}, err
	}
	return StoredOne{Stored: true, ChunkID: id}, c.Remember(func(tx *store.Tx) error {
		enrich.Set(tx, c.Anchors(), map[index.Chunk][]float32{chunk: vector}, enrich.Vector)
		return nil
	})
}

func storeMemoryChunk(c *call.Call, id, text string, vector []float32) (StoredOne, error) {
	created := false
	err := c.Remember(func(tx *store.Tx) (err error) {
		created, err = enrich.PutMemoryChunk(tx, id, text, vector)
		return err
	})
	if taken, ok := errors.AsType[*enrich.IDTakenError](err); ok {
		return StoredOne{ChunkID: id, Error: "That was the id of a chunk of " + taken.Path + ". " + unknownChunkAdvice}, nil
	}
	if created {
		c.Notice("No file has a chunk %q, so the text was saved as a memory chunk.", textfile.Clip(id, call.MaxQuoted))
	}
	return StoredOne{Stored: true, ChunkID: id}, err
}
