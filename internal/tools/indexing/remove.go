package indexing

import (
	"fmt"

	"stele-context/internal/memory/coord"
	"stele-context/internal/memory/store"
	"stele-context/internal/tools/call"
)

var RemoveTool = call.Declare(call.Tool{
	Name: "remove", Group: "index", Mode: call.Lite, Idempotent: true,
	BatchName:   "remove_document",
	Description: "Keep a file out of the index until index names it. The file and its notes stay. Not needed for deleted files.",
	Example:     "remove src/generated.go",
}, remove)

type removeArgs struct {
	Path string `json:"document_path" is:"required" help:"The file's path."`
	call.ActingAgent
}

// RemoveResult is the result of remove. Removal is absent if the file was not in the index.
type RemoveResult struct {
	Removed bool `json:"removed"`
	*Removal
}

// A Removal is what left the index.
type Removal struct {
	ChunkIDs      []string `json:"chunk_ids"`
	ChunksRemoved int      `json:"chunks_removed"`
	// AnnotationsRemoved is a key of Stele's. Notes are kept here, as orphans.
	AnnotationsRemoved int `json:"annotations_removed"`
}

func remove(c *call.Call, args *removeArgs) (RemoveResult, error) {
	by := c.Actor(args.Agent)
	if err := call.CheckAgents(by.Agent); err != nil {
		return RemoveResult{}, err
	}
	path, err := c.DocumentPath(args.Path)
	if err != nil {
		return RemoveResult{}, err
	}
	f, ok := c.View.Find(path)
	if !ok || f.Skip() != "" {
		return RemoveResult{}, nil
	}
	removal := &Removal{ChunkIDs: f.Keys(), ChunksRemoved: f.Chunks()}
	holder := ""
	err = c.Remember(func(tx *store.Tx) error {
		holder = coord.Exclude(tx, by, path, store.Now())
		return nil
	})
	if err == nil && holder != "" {
		err = &call.Error{Message: fmt.Sprintf("%s is locked by %q.", path, holder), Hint: "Wait for the lock, or take it with document_lock and force."}
	}
	return RemoveResult{true, removal}, err
}
