package tools

import (
	"strings"

	"stele-context/internal/memory/notes"
	"stele-context/internal/memory/store"
)

// A noteFilter picks notes. An empty field picks all.
type noteFilter struct {
	target, targetType, text string
	tags                     []string
}

func searchNotes(c *call, f noteFilter, p notePage) ([]NoteRow, error) {
	if strings.TrimSpace(f.text) == "" {
		return nil, usageError("The query is empty.", "Give text that the note holds.")
	}
	return listNotes(c, f, p)
}

// listNotes makes a page of the notes that pass a filter, newest first.
func listNotes(c *call, f noteFilter, p notePage) ([]NoteRow, error) {
	filter := notes.Filter{TargetType: f.targetType, Text: f.text, Tags: f.tags}
	if f.target != "" {
		filter.Target = listedTarget(c, strings.TrimSpace(f.target))
	}
	var found []store.Note
	err := c.recall(func(tx *store.Tx) error {
		found = notes.List(tx, c.anchors(), filter)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return page(c, "annotations", len(found), p.Offset, p.Limit, func(i int) (NoteRow, error) {
		return noteRow(c, found[i]), nil
	})
}

// listedTarget reads a target in every way. One that is no path or no name may still be the other,
// or an orphan's, so neither is an error.
func listedTarget(c *call, name string) *notes.Target {
	target := &notes.Target{Name: name}
	target.Path, _ = c.rel(name)
	if file, ok := targetFile(c, name); ok {
		target.File = &file
	} else if chunk, ok := c.view.FindChunk(name); ok {
		target.Chunk = &chunk
	} else {
		target.Definitions, _ = c.definitions(targetPick(c, name))
	}
	return target
}
