package sessions

import (
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/memory/changes"
	"stele-context/internal/memory/store"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
)

var StaleChunksTool = call.Declare(call.Tool{
	Name: "stale_chunks", Group: "index", Mode: call.Standard, ReadOnly: true,
	InWorktrees: true,
	Description: "Chunks that use code which detect_changes saw change, and that were not edited since.",
	Example:     "stale-chunks --threshold 0.7",
}, staleChunks)

type staleArgs struct {
	Threshold     float64  `json:"threshold" default:"0.3" help:"The lowest score to list: 0.8 is a direct use, 0.64 and 0.512 are further off."`
	MaxAgeSeconds *float64 `json:"max_age_seconds" help:"Only chunks that became stale this recently."`
	Limit         int      `json:"limit" is:"limit" help:"How many chunks; as many as fit unless set."`
	Offset        int      `json:"offset" help:"Chunks to skip."`
}

// StaleChunks is the result of stale_chunks.
type StaleChunks struct {
	Threshold     float64     `json:"threshold"`
	TotalStale    int         `json:"total_stale"`
	FilesAffected int         `json:"files_affected"`
	ByDocument    []StaleFile `json:"by_document"`
	Guidance      string      `json:"guidance,omitempty"`
}

// A StaleFile is the stale chunks of one file.
type StaleFile struct {
	Path   string       `json:"path"`
	Chunks []StaleChunk `json:"chunks"`
}

// A StaleChunk uses changed code at Line, which ContentPreview shows.
type StaleChunk struct {
	ChunkID        string   `json:"chunk_id"`
	Line           int      `json:"line"`
	Via            []string `json:"via"`
	StalenessScore float64  `json:"staleness_score"`
	TokenCount     int      `json:"token_count"`
	ContentPreview string   `json:"content_preview"`
}

func staleChunks(c *call.Call, a *staleArgs) (StaleChunks, error) {
	var found []changes.StaleChunk
	err := c.Recall(func(tx *store.Tx) error {
		found = changes.StaleChunks(tx, c.View.View, a.Threshold, a.MaxAgeSeconds)
		return nil
	})
	if err != nil {
		return StaleChunks{}, err
	}
	files := map[index.FileID]bool{}
	for _, s := range found {
		files[s.Chunk.File.ID] = true
	}
	reader := index.NewTextReader(c.View.Project)
	defer reader.Close()
	rows, err := call.Page(c, "chunks", len(found), a.Offset, a.Limit, func(i int) (StaleFile, error) {
		s := found[i]
		text, err := reader.ChunkText(s.Chunk)
		lines := strings.Split(text, "\n")
		return StaleFile{s.Chunk.File.Path(), []StaleChunk{{
			ChunkID: s.ChunkID, Line: s.Chunk.StartLine + s.Line, Via: s.Via, StalenessScore: s.Score, TokenCount: textfile.Tokens(len(text)),
			ContentPreview: textfile.Clip(strings.TrimSpace(lines[min(s.Line, len(lines)-1)]), call.ExcerptBytes),
		}}}, err
	})
	r := StaleChunks{Threshold: a.Threshold, TotalStale: len(found), FilesAffected: len(files), ByDocument: []StaleFile{}}
	for _, row := range rows {
		if n := len(r.ByDocument) - 1; n >= 0 && r.ByDocument[n].Path == row.Path {
			r.ByDocument[n].Chunks = append(r.ByDocument[n].Chunks, row.Chunks...)
		} else {
			r.ByDocument = append(r.ByDocument, row)
		}
	}
	if len(found) == 0 {
		r.Guidance = "Only changes that detect_changes has reported count. impact_radius with base=HEAD starts from git's."
	}
	return r, err
}
