// Package enrichment has the tools that store agents' summaries and vectors for chunks.
package enrichment

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/store"
	"stele-context/internal/text/plural"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
)

var StoreSummaryTool = call.Declare(call.Tool{
	Name: "store_semantic_summary", Group: "embeddings", Mode: call.Full, Idempotent: true,
	Description: "Save what one chunk does, in plain words, so that search finds it by them.",
	Example:     `store-semantic-summary CHUNK_ID "Retries a request with backoff"`,
}, func(c *call.Call, args *storeSummaryArgs) (StoredOne, error) {
	return storeOne(c, args.ChunkID, args.Summary, enrichmentText, enrich.Summary)
})

var BulkSummariesTool = call.Declare(call.Tool{
	Name: "bulk_store_summaries", Group: "embeddings", Mode: call.Lite, Idempotent: true,
	Description: "Save summaries, {chunk id: text}, that search then finds. enrichment_plan gives the ids.",
	Example:     `bulk-store-summaries '{"CHUNK_ID": "Retries a request with backoff"}'`,
}, func(c *call.Call, args *bulkSummariesArgs) (StoredMany, error) {
	return storeMany(c, args.Summaries, enrichmentText, enrich.Summary)
})

var StoreAgentNotesTool = call.Declare(call.Tool{
	Name: "store_chunk_agent_notes", Group: "notes", Mode: call.Full, Idempotent: true,
	Description: "Set the one note of a chunk, shown beside its code. annotations keeps several.",
	Example:     `store-chunk-agent-notes CHUNK_ID "Not safe for concurrent use"`,
}, func(c *call.Call, args *storeAgentNotesArgs) (StoredOne, error) {
	return storeOne(c, args.ChunkID, args.Notes, enrichmentText, enrich.Notes)
})

var BulkAgentNotesTool = call.Declare(call.Tool{
	Name: "bulk_store_chunk_agent_notes", Group: "notes", Mode: call.Standard, Idempotent: true,
	Description: "Set the one note of each of many chunks, {chunk id: text}, shown beside their code.",
	Example:     `bulk-store-chunk-agent-notes '{"CHUNK_ID": "Not safe for concurrent use"}'`,
}, func(c *call.Call, args *bulkAgentNotesArgs) (StoredMany, error) {
	return storeMany(c, args.Notes, enrichmentText, enrich.Notes)
})

var StoreEmbeddingTool = call.Declare(call.Tool{
	Name: "store_embedding", Group: "embeddings", Mode: call.Full, Idempotent: true,
	Description: "Save your own vector for a chunk. Search then relates chunks whose vectors are close.",
	Example:     "store-embedding CHUNK_ID '[0.1, 0.7, 0.2]'",
}, func(c *call.Call, args *storeEmbeddingArgs) (StoredOne, error) {
	return storeOne(c, args.ChunkID, append(args.Vector, args.Embedding...), enrich.UnitVector, enrich.Vector)
})

var BulkEmbeddingsTool = call.Declare(call.Tool{
	Name: "bulk_store_embeddings", Group: "embeddings", Mode: call.Standard, Idempotent: true,
	Description: "Save your own vectors, {chunk id: [numbers]}. Search then relates chunks whose vectors are close.",
	Example:     `bulk-store-embeddings '{"CHUNK_ID": [0.1, 0.7, 0.2]}'`,
}, func(c *call.Call, args *bulkEmbeddingsArgs) (StoredMany, error) {
	return storeMany(c, args.Embeddings, enrich.UnitVector, enrich.Vector)
})

type storeSummaryArgs struct {
	ChunkID string `json:"chunk_id" is:"required" help:"The chunk, as search or enrichment_plan names it."`
	Summary string `json:"summary" is:"required" help:"What the chunk does. An empty one removes the summary."`
}

type bulkSummariesArgs struct {
	Summaries map[string]json.RawMessage `json:"summaries" is:"required" help:"A JSON object from chunk id to summary."`
}

type storeAgentNotesArgs struct {
	ChunkID string `json:"chunk_id" is:"required" help:"The chunk, as search or enrichment_plan names it."`
	Notes   string `json:"notes" is:"required" help:"The note. An empty one removes it."`
}

type bulkAgentNotesArgs struct {
	Notes map[string]json.RawMessage `json:"notes" is:"required" help:"A JSON object from chunk id to note."`
}

type storeEmbeddingArgs struct {
	ChunkID string `json:"chunk_id" is:"required" help:"The chunk, as search or enrichment_plan names it."`
	// Vector has a default so that a call which spells it "embedding" is let through.
	Vector    []float64 `json:"vector" is:"required" default:"[]" help:"The numbers; stored at length 1."`
	Embedding []float64 `json:"embedding" help:"Another name for vector."`
}

type bulkEmbeddingsArgs struct {
	Embeddings map[string]json.RawMessage `json:"embeddings" is:"required" help:"A JSON object from chunk id to a list of numbers."`
}

// StoredOne is the result of a tool that stores something about one chunk.
type StoredOne struct {
	Stored  bool   `json:"stored"`
	ChunkID string `json:"chunk_id"`
	Error   string `json:"error,omitempty"`
}

// StoredMany is the result of a tool that stores something about many chunks.
type StoredMany struct {
	Stored int `json:"stored"`
	// Errors has each unknown id alone, and the id of each unusable value with the cause.
	Errors []string `json:"errors"`
	// Total counts the usable values.
	Total int `json:"total"`
}

const unknownChunkAdvice = "A chunk's id changes with its text; search and enrichment_plan give the present ones."

func enrichmentText(text string) (string, error) {
	return strings.TrimSpace(text), enrich.CheckText(text)
}

func storeOne[A, V any](c *call.Call, id string, given A, prepare func(A) (V, error), set enrich.Field[V]) (StoredOne, error) {
	result := StoredOne{ChunkID: textfile.Clip(id, call.MaxNameBytes)}
	value, refusal := prepare(given)
	if refusal != nil {
		result.Error = "Not stored: " + refusal.Error() + "."
		return result, nil
	}
	unknown, err := storeByID(c, map[string]V{id: value}, set)
	if result.Stored = len(unknown) == 0; !result.Stored {
		result.Error = "Chunk not found. " + unknownChunkAdvice
	}
	return result, err
}

func storeMany[A, V any](c *call.Call, given map[string]json.RawMessage, prepare func(A) (V, error), set enrich.Field[V]) (StoredMany, error) {
	result := StoredMany{Errors: []string{}}
	values := map[string]V{}
	for _, id := range slices.Sorted(maps.Keys(given)) {
		if value, err := preparedJSON(given[id], prepare); err != nil {
			result.Errors = append(result.Errors, textfile.Clip(id, call.MaxQuoted)+": "+err.Error())
		} else {
			values[id] = value
		}
	}
	unknown, err := storeByID(c, values, set)
	if len(unknown) > 0 {
		c.Notice("%s not found. %s", plural.Count(len(unknown), "chunk was", "chunks were"), unknownChunkAdvice)
	}
	result.Stored, result.Errors, result.Total = len(values)-len(unknown), append(result.Errors, unknown...), len(values)
	return result, err
}

func preparedJSON[A, V any](raw json.RawMessage, prepare func(A) (V, error)) (value V, err error) {
	var given *A
	if json.Unmarshal(raw, &given) == nil && given != nil {
		return prepare(*given)
	}
	if _, isText := any(given).(*string); isText {
		return value, errors.New("the value must be a string")
	}
	return value, errors.New("the value must be a list of numbers")
}

// storeByID sets one field for each chunk or memory chunk, and returns the ids that name neither.
func storeByID[V any](c *call.Call, values map[string]V, set enrich.Field[V]) (unknown []string, err error) {
	err = c.Remember(func(tx *store.Tx) error {
		unknown = enrich.SetByID(tx, c.Anchors(), values, set)
		return nil
	})
	return unknown, err
}
