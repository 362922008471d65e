package annotations

import (
	"bytes"
	"encoding/json"
	"errors"

	"stele-context/internal/memory/notes"
	"stele-context/internal/memory/store"
	"stele-context/internal/tools/call"
)

// A newNote is a note as a caller describes it.
type newNote struct {
	Target     string   `json:"target"`
	TargetType string   `json:"target_type"`
	Content    string   `json:"content"`
	Tags       []string `json:"tags"`
}

// A noteItem is a newNote not yet decoded, so that one bad item does not fail its neighbours.
type noteItem map[string]json.RawMessage

// A CreatedNote is the result of annotate.
type CreatedNote struct {
	ID         int    `json:"id"`
	Target     string `json:"target"`
	TargetType string `json:"target_type"`
}

// CreatedNotes is the result of bulk_annotate.
type CreatedNotes struct {
	Created []CreatedNote `json:"created"`
	Errors  []RefusedNote `json:"errors"`
}

// A RefusedNote says why the item at Index, counted from 0, was not saved.
type RefusedNote struct {
	Index  int    `json:"index"`
	Target string `json:"target"`
	Error  string `json:"error"`
}

// An UpdatedNote is the result of update_annotation. Updated is false if no note has the id.
type UpdatedNote struct {
	Updated bool `json:"updated"`
	ID      int  `json:"id"`
}

// A DeletedNote is the result of delete_annotation. Deleted is false if no note has the id.
type DeletedNote struct {
	Deleted bool `json:"deleted"`
	ID      int  `json:"id"`
}

// noteError reports a refused note as a bad argument.
func noteError(err error) error {
	if invalid, ok := errors.AsType[*notes.InvalidError](err); ok {
		return call.UsageError(invalid.Message, invalid.Hint)
	}
	return err
}

// draftNote checks and anchors a note, which then lacks only its id.
func draftNote(c *call.Call, given newNote) (store.Note, error) {
	n, err := notes.New(given.Target, given.TargetType, given.Content, given.Tags)
	if err != nil {
		return n, noteError(err)
	}
	return anchored(c, n)
}

// anchored ties a note to its target.
func anchored(c *call.Call, n store.Note) (_ store.Note, err error) {
	if n.TargetType == "" {
		_, isFile := targetFile(c, n.Target)
		n.TargetType = notes.InferType(n.Target, isFile)
	}
	n.Anchor, err = targetAnchor(c, n.Target, n.TargetType)
	if n.TargetType == notes.Document {
		n.Target = n.Anchor.Path
	}
	return n, err
}

func saveNotes(c *call.Call, drafts ...store.Note) ([]CreatedNote, error) {
	created := make([]CreatedNote, len(drafts))
	return created, c.Remember(func(tx *store.Tx) error {
		for i, n := range drafts {
			created[i] = CreatedNote{notes.Add(tx, n), n.Target, n.TargetType}
		}
		return nil
	})
}

func createNote(c *call.Call, given newNote) (CreatedNote, error) {
	n, err := draftNote(c, given)
	if err != nil {
		return CreatedNote{}, err
	}
	created, err := saveNotes(c, n)
	return created[0], err
}

func createNotes(c *call.Call, items []noteItem) (result CreatedNotes, err error) {
	if len(items) == 0 {
		return result, call.UsageError("There are no notes to save.", "Give items: objects with target, target_type, content and tags.")
	}
	var drafts []store.Note
	result.Errors = []RefusedNote{}
	for i, item := range items {
		var given newNote
		var n store.Note
		decoder := json.NewDecoder(bytes.NewReader(call.Encode(item)))
		decoder.DisallowUnknownFields()
		err := decoder.Decode(&given)
		if err == nil {
			n, err = draftNote(c, given)
		}
		if err != nil {
			result.Errors = append(result.Errors, RefusedNote{i, given.Target, call.AsError(err).Message})
			continue
		}
		drafts = append(drafts, n)
	}
	result.Created, err = saveNotes(c, drafts...)
	return result, err
}

// updateNote replaces those of a note's target, text and tags that are given.
func updateNote(c *call.Call, id int, given newNote) (UpdatedNote, error) {
	result := UpdatedNote{ID: id}
	var target *store.Note
	if given.Target != "" || given.TargetType == notes.Project {
		n, err := notes.NewTarget(given.Target, given.TargetType)
		if err == nil {
			n, err = anchored(c, n)
		}
		if err != nil {
			return result, noteError(err)
		}
		target = &n
	}
	edit, err := notes.NewEdit(given.Content, given.Tags, target)
	if err != nil {
		return result, noteError(err)
	}
	err = c.Remember(func(tx *store.Tx) error {
		result.Updated = notes.Update(tx, c.Anchors(), id, edit)
		return nil
	})
	return result, err
}

func deleteNote(c *call.Call, id int) (DeletedNote, error) {
	result := DeletedNote{ID: id}
	err := c.Remember(func(tx *store.Tx) error {
		result.Deleted = notes.Delete(tx, id)
		return nil
	})
	return result, err
}
