package tools

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"stele-context/internal/memory/store"
)

const maxNoteTags, maxNoteTagBytes = 100, 200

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

func checkNoteText(text string) error {
	if strings.TrimSpace(text) == "" {
		return usageError("The note's content is empty.", "")
	}
	if len(text) > MaxTextBytes {
		return usageError(fmt.Sprintf("The note has %d bytes; the limit is %d.", len(text), MaxTextBytes), "")
	}
	return nil
}

// cleanTags drops blank and repeated tags.
func cleanTags(given []string) (tags []string, err error) {
	for _, tag := range given {
		if len(given) > maxNoteTags || len(tag) > maxNoteTagBytes {
			return nil, usageError(fmt.Sprintf("A note takes up to %d tags of %d bytes each.", maxNoteTags, maxNoteTagBytes), "")
		}
		if tag = strings.TrimSpace(tag); tag != "" && !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
	}
	return tags, nil
}

// draftNote checks and anchors a note, which then lacks only its id.
func (c *call) draftNote(given newNote) (n store.Note, err error) {
	n = store.Note{Target: strings.TrimSpace(given.Target), Content: given.Content, CreatedAt: store.Now()}
	n.TargetType, n.UpdatedAt = strings.ToLower(strings.TrimSpace(given.TargetType)), n.CreatedAt
	if n.TargetType == "project" {
		n.Target = cmp.Or(n.Target, ".")
	}
	if n.Target == "" || len(n.Target) > 4*maxNameBytes {
		return n, usageError(fmt.Sprintf("A note needs a target of 1 to %d bytes.", 4*maxNameBytes), "Give a path, a chunk id, a name, or . for the project.")
	}
	if err := checkNoteText(n.Content); err != nil {
		return n, err
	}
	if n.Tags, err = cleanTags(given.Tags); err != nil {
		return n, err
	}
	if n.TargetType == "" {
		n.TargetType = c.targetType(n.Target)
	}
	n.Anchor, err = c.targetAnchor(n.Target, n.TargetType)
	if n.TargetType == "document" {
		n.Target = n.Anchor.Path
	}
	return n, err
}

// saveNotes numbers and stores notes without reading the ones that exist.
func (c *call) saveNotes(notes ...store.Note) ([]CreatedNote, error) {
	created := make([]CreatedNote, len(notes))
	return created, c.remember(func(tx *store.Tx) error {
		for i, n := range notes {
			n.ID = store.Notes.NextID(tx)
			store.Notes.Put(tx, store.Key(n.ID), n)
			created[i] = CreatedNote{n.ID, n.Target, n.TargetType}
		}
		return nil
	})
}

func (c *call) createNote(given newNote) (CreatedNote, error) {
	n, err := c.draftNote(given)
	if err != nil {
		return CreatedNote{}, err
	}
	created, err := c.saveNotes(n)
	return created[0], err
}

func (c *call) createNotes(items []noteItem) (result CreatedNotes, err error) {
	if len(items) == 0 {
		return result, usageError("There are no notes to save.", "Give items: objects with target, target_type, content and tags.")
	}
	var notes []store.Note
	result.Errors = []RefusedNote{}
	for i, item := range items {
		var given newNote
		var n store.Note
		decoder := json.NewDecoder(bytes.NewReader(Encode(item)))
		decoder.DisallowUnknownFields()
		err := decoder.Decode(&given)
		if err == nil {
			n, err = c.draftNote(given)
		}
		if err != nil {
			result.Errors = append(result.Errors, RefusedNote{i, given.Target, AsError(err).Message})
			continue
		}
		notes = append(notes, n)
	}
	result.Created, err = c.saveNotes(notes...)
	return result, err
}

// updateNote replaces the text unless it is "", and the tags unless they are nil.
func (c *call) updateNote(id int, text string, givenTags []string) (UpdatedNote, error) {
	result := UpdatedNote{ID: id}
	if text == "" && givenTags == nil {
		return result, usageError("There is nothing to change.", "Give content, tags or both.")
	}
	if err := checkNoteText(text); text != "" && err != nil {
		return result, err
	}
	tags, err := cleanTags(givenTags)
	if err != nil {
		return result, err
	}
	err = c.remember(func(tx *store.Tx) error {
		n, ok := store.Notes.Get(tx, store.Key(id))
		if result.Updated = ok; !ok {
			return nil
		}
		n.Content, n.UpdatedAt = cmp.Or(text, n.Content), store.Now()
		if givenTags != nil {
			n.Tags = tags
		}
		store.Notes.Put(tx, store.Key(id), n)
		return nil
	})
	return result, err
}

func (c *call) deleteNote(id int) (DeletedNote, error) {
	result := DeletedNote{ID: id}
	err := c.remember(func(tx *store.Tx) error {
		if _, result.Deleted = store.Notes.Get(tx, store.Key(id)); result.Deleted {
			store.Notes.Delete(tx, store.Key(id))
		}
		return nil
	})
	return result, err
}
