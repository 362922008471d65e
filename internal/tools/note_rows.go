package tools

import (
	"cmp"
	"slices"
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/memory/anchor"
	"stele-context/internal/memory/store"
)

// A NoteRow is an annotation, placed in today's code.
type NoteRow struct {
	ID int `json:"id"`
	// Target is today's path, chunk id or qualified name; an orphan keeps the one it was given.
	Target       string   `json:"target"`
	TargetType   string   `json:"target_type"`
	DocumentPath string   `json:"document_path,omitempty"`
	Line         int      `json:"line,omitempty"`
	Content      string   `json:"content"`
	Tags         []string `json:"tags"`
	Orphaned     bool     `json:"orphaned,omitempty"`
	CreatedAt    float64  `json:"created_at"`
	UpdatedAt    float64  `json:"updated_at"`
}

// placeNote returns where a note points today, or false for a note on the project and for an orphan.
func (c *call) placeNote(n store.Note) (anchor.Place, bool) {
	if n.Anchor.Path == "" {
		return anchor.Place{}, false
	}
	return c.anchors().Find(n.Anchor)
}

func (c *call) noteRow(n store.Note) NoteRow {
	row := NoteRow{
		ID: n.ID, Target: n.Target, TargetType: n.TargetType, DocumentPath: n.Anchor.Path,
		Content: n.Content, Tags: append([]string{}, n.Tags...), CreatedAt: n.CreatedAt, UpdatedAt: n.UpdatedAt,
	}
	if n.TargetType == "project" {
		return row
	}
	if strings.HasPrefix(n.Anchor.Path, "memory:") {
		row.Orphaned = !c.hasMemoryChunk(n.Anchor.Path)
		return row
	}
	place, ok := c.placeNote(n)
	if !ok {
		row.Orphaned = true
		if f, ok := c.anchors().File(n.Anchor); ok {
			row.DocumentPath = f.Path()
		}
		return row
	}
	row.DocumentPath, row.Line = place.File.Path(), place.Line
	switch {
	case n.TargetType == "document":
		row.Target = row.DocumentPath
	case n.TargetType == "symbol":
		row.Target = n.Anchor.Symbol
	case place.InChunk:
		row.Target = place.Chunk.Key()
	}
	return row
}

// hasMemoryChunk says whether a memory chunk has that path.
func (c *call) hasMemoryChunk(path string) bool {
	found := false
	err := c.recall(func(tx *store.Tx) error {
		for _, e := range store.Enrichments.All(tx) {
			found = found || e.Anchor.Path == path
		}
		return nil
	})
	return found || err != nil // An unreadable store does not prove it gone.
}

// storedNotes returns the notes that keep accepts, oldest first. keep must not use the memory.
func (c *call) storedNotes(keep func(store.Note) bool) (notes []store.Note, err error) {
	err = c.recall(func(tx *store.Tx) error {
		for _, n := range store.Notes.All(tx) {
			if keep(n) {
				notes = append(notes, n)
			}
		}
		return nil
	})
	slices.SortFunc(notes, func(a, b store.Note) int { return cmp.Compare(a.ID, b.ID) })
	return notes, err
}

// anchoredIn says whether an anchor is in that file today.
func (c *call) anchoredIn(a store.Anchor, f index.File) bool {
	file, ok := c.anchors().File(a)
	return ok && file.ID == f.ID
}

// notesOn returns the notes on a file and on anything in it, oldest first.
func (c *call) notesOn(f index.File) ([]NoteRow, error) {
	notes, err := c.storedNotes(func(n store.Note) bool { return c.anchoredIn(n.Anchor, f) })
	rows := make([]NoteRow, len(notes))
	for i, n := range notes {
		rows[i] = c.noteRow(n)
	}
	return rows, err
}
