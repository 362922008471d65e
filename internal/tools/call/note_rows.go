package call

import (
	"stele-context/internal/index"
	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/notes"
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
	// Stale says that the code has changed since the note was written.
	Stale     bool    `json:"stale,omitempty"`
	CreatedAt float64 `json:"created_at"`
	UpdatedAt float64 `json:"updated_at"`
}

func NewNoteRow(c *Call, n store.Note) NoteRow {
	at := notes.Locate(c.Anchors(), n, func(path string) (found bool) {
		err := c.Recall(func(tx *store.Tx) error {
			found = enrich.HasPath(tx, path)
			return nil
		})
		return found || err != nil // An unreadable store does not prove it gone.
	})
	return NoteRow{
		ID: n.ID, Target: at.Target, TargetType: n.TargetType, DocumentPath: at.Path, Line: at.Line, Orphaned: at.Orphaned, Stale: at.Stale,
		Content: n.Content, Tags: append([]string{}, n.Tags...), CreatedAt: n.CreatedAt, UpdatedAt: n.UpdatedAt,
	}
}

// NoteCatalog reads the memory for a tool whose job is code, and so goes on if that fails.
func NoteCatalog(c *Call) notes.Catalog {
	failed := false
	return notes.NewCatalog(c.Anchors(), func(fn func(*store.Tx)) {
		if failed {
			return
		}
		if err := c.Recall(func(tx *store.Tx) error { fn(tx); return nil }); err != nil {
			failed = true
			c.Notice("Notes and summaries are left out: %v.", err)
		}
	}, c.unsaved)
}

// NotesOn returns all the notes on a file and on anything in it, oldest first.
func NotesOn(c *Call, f index.File) (rows []NoteRow, err error) {
	var found []store.Note
	err = c.Recall(func(tx *store.Tx) error {
		found = notes.OnFile(tx, c.Anchors(), c.unsaved, f)
		return nil
	})
	for _, n := range found {
		rows = append(rows, NewNoteRow(c, n))
	}
	return rows, err
}

// followNotes records where the code of notes has gone, while the step is still small. If that fails,
// the next call tries again, and a tool that needs the memory reports the cause.
func (c *Call) followNotes() {
	follow := func(tx *store.Tx) error {
		c.unsaved = notes.Follow(tx, c.Anchors())
		return nil
	}
	if c.Workspace.Memory.View(follow) != nil || !c.unsaved.IsWorthSaving() {
		return
	}
	// Again under the lock, as another process may have edited those notes.
	err := c.Workspace.Memory.TryLog(func(tx *store.Tx) error {
		err := follow(tx)
		c.unsaved.Save(tx)
		return err
	})
	if err == nil && c.unsaved.IsWorthSaving() {
		c.unsaved = notes.Moves{}
	}
}
