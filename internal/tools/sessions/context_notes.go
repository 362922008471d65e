package sessions

import (
	"stele-context/internal/index"
	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/notes"
	"stele-context/internal/memory/store"
	"stele-context/internal/tools/call"
)

// notesOn returns the notes on a file and on anything in it, oldest first.
func notesOn(c *call.Call, f index.File) ([]call.NoteRow, error) {
	var found []store.Note
	err := c.Recall(func(tx *store.Tx) error {
		found = notes.OnFile(tx, c.Anchors(), f)
		return nil
	})
	rows := make([]call.NoteRow, len(found))
	for i, n := range found {
		rows[i] = call.NewNoteRow(c, n)
	}
	return rows, err
}

// enrichmentsOn returns what agents said of a file's chunks.
func enrichmentsOn(c *call.Call, f index.File) (found map[index.ChunkID]enrich.Entry, err error) {
	err = c.Recall(func(tx *store.Tx) error {
		found = enrich.OnFile(tx, c.Anchors(), f)
		return nil
	})
	return found, err
}
