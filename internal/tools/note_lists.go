package tools

import (
	"slices"
	"strings"

	"stele-context/internal/graph/xref"
	"stele-context/internal/memory/anchor"
	"stele-context/internal/memory/store"
)

// A noteFilter picks notes. An empty field picks all.
type noteFilter struct {
	target, targetType, text string
	tags                     []string
}

func (c *call) searchNotes(f noteFilter, p notePage) ([]NoteRow, error) {
	if strings.TrimSpace(f.text) == "" {
		return nil, usageError("The query is empty.", "Give text that the note holds.")
	}
	return c.listNotes(f, p)
}

// listNotes makes a page of the notes that pass a filter, newest first.
func (c *call) listNotes(f noteFilter, p notePage) ([]NoteRow, error) {
	isOnTarget, text := c.onTarget(strings.TrimSpace(f.target)), strings.ToLower(f.text)
	notes, err := c.storedNotes(func(n store.Note) bool {
		hasTag := func(tag string) bool { return slices.Contains(n.Tags, strings.TrimSpace(tag)) }
		return (f.targetType == "" || n.TargetType == f.targetType) &&
			(len(f.tags) == 0 || slices.ContainsFunc(f.tags, hasTag)) &&
			(text == "" || strings.Contains(strings.ToLower(n.Content), text)) &&
			(f.target == "" || isOnTarget(n))
	})
	if err != nil {
		return nil, err
	}
	slices.Reverse(notes)
	return page(c, "annotations", len(notes), p.Offset, p.Limit, func(i int) (NoteRow, error) {
		return c.noteRow(notes[i]), nil
	})
}

// onTarget returns a test for the notes on a target, under today's name or the one they were given.
// A file's notes include those on its chunks and symbols.
func (c *call) onTarget(target string) func(store.Note) bool {
	file, isFile := c.targetFile(target)
	chunk, isChunk := c.view.FindChunk(target)
	// A target that is no path or no name may still be the other, or an orphan's.
	rel, _ := c.rel(target)
	var defs []xref.Definition
	if !isFile && !isChunk {
		defs, _ = c.definitions(c.targetPick(target))
	}
	return func(n store.Note) bool {
		switch {
		case n.Target == target, rel != "" && n.Anchor.Path == rel && !isFile:
			return true
		case isFile:
			return c.anchoredIn(n.Anchor, file)
		case isChunk && n.TargetType == "chunk" && c.anchoredIn(n.Anchor, chunk.File):
			place, ok := c.placeNote(n)
			return ok && place.InChunk && place.Chunk.ID == chunk.ID
		}
		return n.TargetType == "symbol" && slices.ContainsFunc(defs, func(d xref.Definition) bool {
			return anchor.Name(d.Symbol) == n.Anchor.Symbol && c.anchoredIn(n.Anchor, d.File)
		})
	}
}
