package tools

import (
	"errors"
	"fmt"
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/store"
	"stele-context/internal/text/textfile"
)

var llmEmbedTool = declare(Tool{
	Name: "llm_embed", Group: "embeddings", Mode: Lite,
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

func llmEmbed(c *call, args *llmEmbedArgs) (StoredOne, error) {
	id := args.ChunkID
	switch {
	case strings.TrimSpace(id) == "" || len(id) > maxNameBytes:
		return StoredOne{}, usageError(fmt.Sprintf("chunk_id must have 1 to %d bytes.", maxNameBytes), "Name a chunk, or a new memory.")
	case strings.TrimSpace(args.Text) == "":
		return StoredOne{}, usageError("The text is empty.", "Say what the chunk is about.")
	}
	text := fmt.Sprintf("%.*s", embeddedRunes, args.Text)
	vector, err := enrich.TextVector(text, args.Fingerprint)
	if err != nil {
		return StoredOne{}, usageError("Nothing was stored: "+err.Error()+".", "")
	}
	if len(text) < len(args.Text) {
		c.notice("Only the first %d characters of the text were used.", embeddedRunes)
	}
	chunk, inFile := c.view.FindChunk(id)
	if !inFile {
		return storeMemoryChunk(c, id, text, vector)
	}
	path := chunk.File.Path()
	holders, err := c.lockedAgainst(c.agent(args.AgentID), []string{path})
	if err != nil || holders[path] != "" {
		return StoredOne{ChunkID: id, Error: fmt.Sprintf("%s is locked by agent %q.", path, holders[path])}, err
	}
	return StoredOne{Stored: true, ChunkID: id}, c.remember(func(tx *store.Tx) error {
		enrich.Set(tx, c.anchors(), map[index.Chunk][]float32{chunk: vector}, enrich.Vector)
		return nil
	})
}

func storeMemoryChunk(c *call, id, text string, vector []float32) (StoredOne, error) {
	created := false
	err := c.remember(func(tx *store.Tx) (err error) {
		created, err = enrich.PutMemoryChunk(tx, id, text, vector)
		return err
	})
	if taken, ok := errors.AsType[*enrich.IDTakenError](err); ok {
		return StoredOne{ChunkID: id, Error: "That was the id of a chunk of " + taken.Path + ". " + unknownChunkAdvice}, nil
	}
	if created {
		c.notice("No file has a chunk %q, so the text was saved as a memory chunk.", textfile.Clip(id, maxQuoted))
	}
	return StoredOne{Stored: true, ChunkID: id}, err
}
