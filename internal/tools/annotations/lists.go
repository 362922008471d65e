package annotations

import (
	"strings"

	"stele-context/internal/memory/notes"
	"stele-context/internal/memory/store"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
	"stele-context/internal/tools/symbols"
)

// A NoteFilter picks notes. An empty field picks all.
type NoteFilter struct {
	target, targetType, Text string
	tags                     []string
}

func searchNotes(c *call.Call, f NoteFilter, p NotePage) ([]call.NoteRow, error) {
	if strings.TrimSpace(f.Text) == "" {
		return nil, call.UsageError("The query is empty.", "Give text that the note holds.")
	}
	return ListNotes(c, f, p)
}

// ListNotes makes a page of the notes that pass a filter, newest first.
func ListNotes(c *call.Call, f NoteFilter, p NotePage) ([]call.NoteRow, error) {
	filter := notes.Filter{TargetType: f.targetType, Text: f.Text, Tags: f.tags}
	if f.target != "" {
		filter.Target = listedTarget(c, strings.TrimSpace(f.target))
	}
	var found []store.Note
	err := c.Recall(func(tx *store.Tx) error {
		found = notes.List(tx, c.Anchors(), filter)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return call.Page(c, "annotations", len(found), p.Offset, p.Limit, func(i int) (call.NoteRow, error) {
		return call.NewNoteRow(c, found[i]), nil
	})
}

// listedTarget reads a target in every way. One that is no path or no name may still be the other,
// or an orphan's, so neither is an error.
func listedTarget(c *call.Call, name string) *notes.Target {
	target := &notes.Target{Name: name}
	target.Path, _ = c.Rel(name)
	if file, ok := targetFile(c, name); ok {
		target.File = &file
	} else if chunk, ok := c.View.FindChunk(name); ok {
		target.Chunk = &chunk
	} else {
		target.Definitions, _ = symbols.Picked(c, targetPick(c, name))
	}
	return target
}

func printListed(p *render.Printer, r Annotations) { call.PrintAnnotations(p, r.Annotations) }
