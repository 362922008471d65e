package tools

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"stele-context/internal/extract"
	"stele-context/internal/graph"
	"stele-context/internal/index"
	"stele-context/internal/lang"
	"stele-context/internal/memory"
	"stele-context/internal/textdiff"
	"stele-context/internal/textfile"
	"stele-context/internal/xref"
)

const (
	stalenessPerHop = 0.8
	maxStaleHops    = 3
	maxStaleChunks  = 5000
)

var staleChunksTool = declare(Tool{
	Name: "stale_chunks", Group: "index", Mode: Standard, ReadOnly: true,
	Description: "Chunks that use code which detect_changes saw change, and that were not edited since.",
	Example:     "stale-chunks --threshold 0.7",
}, staleChunks)

// changedDefinitions returns what differs between a file as it was seen and as it is. now is nil for a
// file that is gone. Without the earlier text, it knows only which chunks are new.
func (c *call) changedDefinitions(path string, was seenFile, now *sighting) []*graph.Reach {
	extractor := extract.Extractor{Config: c.view.Tree.Config()}
	before, kept := c.earlierText(was.Hash)
	var defs []xref.Definition
	remaining := map[string]bool{}
	if now != nil {
		f := now.file
		if f.Language().Class != lang.Code {
			return nil
		}
		for _, s := range f.Outline().Symbols {
			remaining[qualified(s)] = true
		}
		if kept {
			for _, e := range textdiff.Compare(before, now.text).Edits {
				defs = append(defs, graph.Within(f, e.NewStart+1, e.NewEnd)...)
			}
		} else {
			defs = inNewChunks(f, was)
		}
	}
	var removed []*graph.Reach
	if kept && extract.Language(extractor.Config, path, nil).Class == lang.Code {
		symbols := extractor.Extract(path, []byte(before)).Outline.Symbols
		for i, s := range symbols {
			if graph.Unit(index.File{}, symbols, i).Index == i && !remaining[qualified(s)] {
				removed = append(removed, &graph.Reach{Definition: xref.Definition{Symbol: s}, Removed: true})
			}
		}
	}
	return append(removed, asOrigins(slices.CompactFunc(defs, xref.Definition.Is))...)
}

func inNewChunks(f index.File, was seenFile) (defs []xref.Definition) {
	for i := range f.Chunks() {
		if chunk := f.Chunk(i); !slices.Contains(was.ChunkSums, chunk.Checksum()) {
			defs = append(defs, graph.Within(f, chunk.StartLine, chunk.EndLine)...)
		}
	}
	return defs
}

// staledBy returns the chunks that use changed definitions, nearest first.
func (c *call) staledBy(changed []*graph.Reach) (stale []memory.Staleness, err error) {
	if len(changed) == 0 {
		return nil, nil
	}
	t := graph.Trace{Code: c.code(), MaxDepth: maxStaleHops, Follows: func(xref.Definition) bool { return true }}
	if err := t.Dependents(c.ctx, changed); err != nil {
		return nil, err
	}
	if t.Unfollowed > 0 {
		c.notice("stale_chunks will lack the users of %d definitions: too much changed to follow it all.", t.Unfollowed)
	}
	// A use of what is gone can match by name only.
	reached := append(t.Reached, slices.DeleteFunc(t.Guessed, func(r *graph.Reach) bool { return !r.From.Removed })...)
	slices.SortStableFunc(reached, func(a, b *graph.Reach) int { return a.Depth - b.Depth })
	now := memory.Now()
	for _, r := range reached[:min(len(reached), maxStaleChunks/2)] {
		chunk := r.File.ChunkAt(r.At)
		s := memory.Staleness{ChunkID: chunk.Key(), Score: round(math.Pow(stalenessPerHop, float64(r.Depth)), 3), Line: r.At - chunk.StartLine, At: now}
		for from := r.From; from != nil; from = from.From {
			s.Via = slices.Insert(s.Via, 0, qualified(from.Symbol))
		}
		stale = append(stale, s)
	}
	return stale, nil
}

// markStale stores stale chunks. One that is stale already keeps its higher score.
func markStale(tx *memory.Tx, stale []memory.Staleness) {
	for _, s := range stale {
		if old, _ := memory.StaleChunks.Get(tx, s.ChunkID); old.Score > s.Score {
			old.At = s.At
			s = old
		}
		memory.StaleChunks.Put(tx, s.ChunkID, s)
	}
	keepNewest(tx, memory.StaleChunks, func(s memory.Staleness) float64 { return s.At }, maxStaleChunks)
}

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

func staleChunks(c *call, a *staleArgs) (StaleChunks, error) {
	type placed struct {
		memory.Staleness
		chunk index.Chunk
	}
	var found []placed
	files := map[index.FileID]bool{}
	err := c.recall(func(tx *memory.Tx) error {
		for id, s := range memory.StaleChunks.All(tx) {
			if s.Score < a.Threshold || a.MaxAgeSeconds != nil && memory.Now()-s.At > *a.MaxAgeSeconds {
				continue
			}
			if chunk, ok := c.view.FindChunk(id); ok {
				found, files[chunk.File.ID] = append(found, placed{s, chunk}), true
			}
		}
		return nil
	})
	if err != nil {
		return StaleChunks{}, err
	}
	slices.SortFunc(found, func(a, b placed) int {
		return cmp.Or(index.ByPath(a.chunk.File, b.chunk.File), a.chunk.StartLine-b.chunk.StartLine)
	})
	reader := index.NewTextReader(c.view.Project)
	defer reader.Close()
	rows, err := page(c, "chunks", len(found), a.Offset, a.Limit, func(i int) (StaleFile, error) {
		s := found[i]
		text, err := reader.ChunkText(s.chunk)
		lines := strings.Split(text, "\n")
		return StaleFile{s.chunk.File.Path(), []StaleChunk{{
			ChunkID: s.ChunkID, Line: s.chunk.StartLine + s.Line, Via: s.Via, StalenessScore: s.Score, TokenCount: textfile.Tokens(len(text)),
			ContentPreview: textfile.Clip(strings.TrimSpace(lines[min(s.Line, len(lines)-1)]), excerptBytes),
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
