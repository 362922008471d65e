package call

import (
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
	CreatedAt    float64  `json:"created_at"`
	UpdatedAt    float64  `json:"updated_at"`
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
		ID: n.ID, Target: at.Target, TargetType: n.TargetType, DocumentPath: at.Path, Line: at.Line, Orphaned: at.Orphaned,
		Content: n.Content, Tags: append([]string{}, n.Tags...), CreatedAt: n.CreatedAt, UpdatedAt: n.UpdatedAt,
	}
}

// NoteCatalog reads the memory for a tool whose job is code, and so goes on if that fails. It leaves
// out the notes that do not pass the sieve.
func NoteCatalog(c *Call, sieve store.Sieve) (catalog notes.Catalog) {
	err := c.Recall(func(tx *store.Tx) error {
		catalog = notes.LoadCatalog(tx, c.Anchors(), sieve)
		return nil
	})
	if err != nil {
		c.Notice("Notes and summaries are left out: %v.", err)
		return notes.Catalog{}
	}
	return catalog
}
