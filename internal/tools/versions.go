package tools

import (
	"cmp"
	"fmt"
	"slices"

	"stele-context/internal/index"
	"stele-context/internal/memory/store"
	"stele-context/internal/sys/filecache"
)

const (
	maxVersions     = 2000
	maxVersionBytes = 64 << 20
)

var chunkHistoryTool = declare(Tool{
	Name: "get_chunk_history", Group: "index", Mode: Standard, ReadOnly: true,
	Description: "The versions of a chunk, or of a file's chunks, that get_context and detect_changes have seen.",
	Example:     "get-chunk-history --document-path src/cart.py",
}, getChunkHistory)

// A sighting is a file's text as a call saw it.
type sighting struct {
	file index.File
	text string
}

func (c *call) versionTexts() (filecache.Cache, error) {
	dir, _, err := c.workspace.Project.Store("versions")
	return filecache.Cache{Dir: dir, MaxFiles: maxVersions, MaxBytes: maxVersionBytes}, err
}

// earlierText returns the text of a version, if it is still kept.
func (c *call) earlierText(version string) (string, bool) {
	cache, err := c.versionTexts()
	if err != nil {
		return "", false
	}
	defer cache.Dir.Close()
	text, ok := cache.Get(version)
	return string(text), ok
}

// keepTexts keeps texts for later diffs. Failing to is no reason to fail the call.
func (c *call) keepTexts(seen []sighting) {
	if len(seen) == 0 {
		return
	}
	cache, err := c.versionTexts()
	if err == nil {
		defer cache.Dir.Close()
		added := false
		for _, s := range seen {
			if version := versionOf(s.file); !cache.Touch(version) {
				added, err = true, cmp.Or(err, cache.Put(version, []byte(s.text)))
			}
		}
		if added {
			err = cmp.Or(err, cache.Trim())
		}
	}
	if err != nil {
		c.notice("The text was not kept, so a later change will come without a diff: %v.", err)
	}
}

// logVersions records the chunks of each version that was not seen before.
func logVersions(tx *store.Tx, seen []sighting) {
	for _, s := range seen {
		v := store.Version{Path: s.file.Path(), Hash: versionOf(s.file), At: store.Now()}
		if _, known := store.Versions.Get(tx, v.Key()); known {
			continue
		}
		for i := range s.file.Chunks() {
			chunk := s.file.Chunk(i)
			row := store.ChunkVersion{ID: chunk.Key(), Sum: chunk.Checksum()}
			if symbols := chunk.Symbols(); symbols != nil {
				row.Symbol = qualified(symbols[0])
			}
			v.Chunks = append(v.Chunks, row)
		}
		store.Versions.Put(tx, v.Key(), v)
	}
	keepNewest(tx, store.Versions, versionTime, maxVersions)
}

func versionTime(v store.Version) float64 { return v.At }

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

	lineage lineage
}

// A lineage is what the versions of a chunk share: the nth chunk about a symbol, or about none.
type lineage struct {
	path, symbol string
	nth          int
}

func getChunkHistory(c *call, a *chunkHistoryArgs) ([]PastChunk, error) {
	path, err := c.rel(a.DocumentPath)
	if err != nil {
		return nil, err
	}
	var versions []store.Version
	err = c.recall(func(tx *store.Tx) error {
		versions = newestRows(tx, store.Versions, versionTime, func(v store.Version) bool { return inScope(v.Path, []string{path}) })
		return nil
	})
	if err != nil {
		return nil, err
	}
	rows := pastChunks(versions)
	if a.ChunkID != "" {
		var wanted lineage
		if i := slices.IndexFunc(rows, func(r PastChunk) bool { return r.ChunkID == a.ChunkID }); i >= 0 {
			wanted = rows[i].lineage
		}
		rows = slices.DeleteFunc(rows, func(r PastChunk) bool { return r.lineage != wanted })
	}
	if len(rows) == 0 {
		c.notice("No version is recorded. One is when detect_changes reports a file, or get_context reads it with a session_id.")
	}
	return page(c, "versions", len(rows), a.Offset, a.Limit, func(i int) (PastChunk, error) {
		_, rows[i].Current = c.view.FindChunk(rows[i].ChunkID)
		return rows[i], nil
	})
}

// pastChunks numbers the distinct chunks of files' versions. Both lists are newest first.
func pastChunks(versions []store.Version) (rows []PastChunk) {
	counts, listed := map[lineage]int{}, map[string]bool{}
	for _, v := range slices.Backward(versions) {
		nth := map[string]int{}
		for _, chunk := range v.Chunks {
			nth[chunk.Symbol]++
			if listed[chunk.ID] {
				continue
			}
			l := lineage{v.Path, chunk.Symbol, nth[chunk.Symbol]}
			listed[chunk.ID] = true
			counts[l]++
			rows = append(rows, PastChunk{
				ChunkID: chunk.ID, Version: counts[l], ContentHash: fmt.Sprintf("%08x", chunk.Sum),
				CreatedAt: v.At, DocumentPath: v.Path, Symbol: chunk.Symbol, lineage: l,
			})
		}
	}
	slices.SortStableFunc(rows, func(a, b PastChunk) int { return cmp.Compare(b.CreatedAt, a.CreatedAt) })
	return rows
}
