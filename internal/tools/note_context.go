package tools

import (
	"stele-context/internal/index"
	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/notes"
	"stele-context/internal/memory/store"
)

// notesOn returns the notes on a file and on anything in it, oldest first.
func (c *call) notesOn(f index.File) ([]NoteRow, error) {
	var found []store.Note
	err := c.recall(func(tx *store.Tx) error {
		found = notes.OnFile(tx, c.anchors(), f)
		return nil
	})
	rows := make([]NoteRow, len(found))
	for i, n := range found {
		rows[i] = noteRow(c, n)
	}
	return rows, err
}

// enrichmentsOn returns what agents said of a file's chunks.
func (c *call) enrichmentsOn(f index.File) (found map[index.ChunkID]enrich.Entry, err error) {
	err = c.recall(func(tx *store.Tx) error {
		found = enrich.OnFile(tx, c.anchors(), f)
		return nil
	})
	return found, err
}
