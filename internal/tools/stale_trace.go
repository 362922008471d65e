package tools

import (
	"math"
	"slices"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph"
	"stele-context/internal/graph/xref"
	"stele-context/internal/index"
	"stele-context/internal/memory/store"
	"stele-context/internal/project/gitdiff"
)

const (
	stalenessPerHop = 0.8
	maxStaleHops    = 3
	maxStaleChunks  = 5000
)

// maxExamined bounds how many changed files one run reads, to keep their text and find their users.
const maxExamined = 200

// examine reads the changed files, and finds the chunks that use what changed in them.
func (c *call) examine(r *Changes, seen baseline) (sightings []sighting, stale []store.Staleness, err error) {
	reader := index.NewTextReader(c.view.Project)
	defer reader.Close()
	modified, added := r.paths()
	paths := slices.Concat(modified, r.Removed, added)
	if len(modified)+len(r.Removed) > maxExamined {
		c.notice("stale_chunks and get_chunk_history will cover only the first %d of these files.", maxExamined)
	}
	var changed []*graph.Reach
	for _, path := range paths[:min(len(paths), maxExamined)] {
		var now *sighting
		if f, ok := c.view.Find(path); ok && f.Skip() == "" {
			text, err := reader.Text(f)
			if err != nil {
				return nil, nil, err
			}
			now = &sighting{f, string(text)}
			sightings = append(sightings, *now)
		}
		if was, known := seen[path]; known {
			changed = append(changed, c.changedDefinitions(path, was, now)...)
		}
	}
	stale, err = c.staledBy(changed)
	return sightings, stale, err
}

// changedDefinitions returns what differs between a file as it was seen and as it is. now is nil for a
// file that is gone. Without the earlier text, it knows only which chunks are new.
func (c *call) changedDefinitions(path string, was seenFile, now *sighting) []*graph.Reach {
	before, kept := c.earlierText(was.Hash)
	change := graph.Change{Path: path}
	if now != nil {
		if now.file.Language().Class != lang.Code {
			return nil
		}
		change.File = &now.file
		if kept {
			change.Lines = graph.ChangedLines(before, now.text)
		} else {
			change.Lines = was.newLines(now.file)
		}
	}
	edited := graph.Origins(change.Edited())
	if !kept {
		return edited
	}
	return append(change.Removed(c.view.Tree.Config(), []byte(before)), edited...)
}

// newLines returns the lines of f's chunks that the earlier version did not have.
func (was seenFile) newLines(f index.File) (lines []gitdiff.Range) {
	for i := range f.Chunks() {
		if chunk := f.Chunk(i); !slices.Contains(was.ChunkSums, chunk.Checksum()) {
			lines = append(lines, gitdiff.Range{First: chunk.StartLine, Last: chunk.EndLine})
		}
	}
	return lines
}

// staledBy returns the chunks that use changed definitions, nearest first.
func (c *call) staledBy(changed []*graph.Reach) (stale []store.Staleness, err error) {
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
	now := store.Now()
	for _, r := range reached[:min(len(reached), maxStaleChunks/2)] {
		chunk := r.File.ChunkAt(r.At)
		s := store.Staleness{ChunkID: chunk.Key(), Score: round(math.Pow(stalenessPerHop, float64(r.Depth)), 3), Line: r.At - chunk.StartLine, At: now}
		for from := r.From; from != nil; from = from.From {
			s.Via = slices.Insert(s.Via, 0, qualified(from.Symbol))
		}
		stale = append(stale, s)
	}
	return stale, nil
}

// markStale stores stale chunks. One that is stale already keeps its higher score.
func markStale(tx *store.Tx, stale []store.Staleness) {
	for _, s := range stale {
		if old, _ := store.StaleChunks.Get(tx, s.ChunkID); old.Score > s.Score {
			old.At = s.At
			s = old
		}
		store.StaleChunks.Put(tx, s.ChunkID, s)
	}
	keepNewest(tx, store.StaleChunks, func(s store.Staleness) float64 { return s.At }, maxStaleChunks)
}
