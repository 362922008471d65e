package plain

import (
	"cmp"
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
	"stele-context/internal/memory/notes"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
)

const (
	noteBytes = 300
	// A reply shows this many notes on one thing, and this many in all.
	notesEach, notesInAll = 3, 12
)

// Notes shows what agents wrote beside the code that it is about, each note once.
type Notes struct {
	c       *call.Call
	catalog notes.Catalog
	shown   map[int]bool
}

// NewNotes returns the notes for one reply.
func NewNotes(c *call.Call) *Notes {
	return &Notes{c, call.NoteCatalog(c), map[int]bool{}}
}

// On adds the notes on a definition, on what it holds and on its file.
func (n *Notes) On(b *Builder, d resolve.Definition) { n.add(b, n.catalog.OnDefinition(d)) }

// OnLines is On for any lines of a file, and also adds the notes on the definitions around them.
func (n *Notes) OnLines(b *Builder, f index.File, first, last int) {
	if len(n.catalog.InFile(f)) == 0 {
		return
	}
	n.On(b, resolve.Definition{File: f, Symbol: lang.Symbol{Start: first, End: last}})
	if around, ok := Enclosing(n.c, f, first); ok {
		n.On(b, around)
	}
}

func (n *Notes) add(b *Builder, found []notes.Placed) {
	found = slices.DeleteFunc(slices.Clone(found), func(note notes.Placed) bool { return n.shown[note.ID] })
	for i, note := range found {
		if i == notesEach || len(n.shown) >= notesInAll {
			b.Line("  note: %d more; code_notes has them.", notes.Count(found[i:]))
			for _, rest := range found[i:] {
				n.shown[rest.ID] = true
			}
			return
		}
		n.shown[note.ID] = true
		b.Line("  note on %s%s: %s", subject(note), call.StaleMark(note.Stale), OneLine(note.Content, noteBytes))
	}
}

// subject names what a note is on, in a few words.
func subject(note notes.Placed) string {
	switch note.TargetType {
	case notes.Symbol:
		return textfile.Clip(cmp.Or(note.Symbol, note.Target), LineBytes)
	case notes.Chunk:
		return "this code"
	case notes.Document:
		return "this file"
	}
	return "the project"
}

// OneLine joins the lines of a text, and cuts it to a size.
func OneLine(text string, size int) string {
	return textfile.Clip(strings.Join(strings.Fields(textfile.Clip(text, 4*size)), " "), size)
}
