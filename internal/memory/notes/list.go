package notes

import (
	"cmp"
	"slices"
	"strings"

	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
	"stele-context/internal/memory/anchor"
	"stele-context/internal/memory/store"
	"stele-context/internal/sys/order"
)

// A Filter picks notes. An empty field picks all.
type Filter struct {
	Target     *Target
	TargetType string
	// Text is words that must all be in a note, in any order and letter case.
	Text string
	// Tags picks the notes with any one of them.
	Tags []string
}

// A Target is a name, with each thing that it means in today's code.
type Target struct {
	Name string
	// Path is the name as a path in the project, whether or not a file is there.
	Path        string
	File        *index.File
	Chunk       *index.Chunk
	Definitions []resolve.Definition
}

// List returns the notes that pass a filter, newest first.
func List(tx *store.Tx, finder *anchor.Finder, f Filter) (found []store.Note) {
	words := strings.Fields(strings.ToLower(f.Text))
	for _, n := range store.Notes.All(tx) {
		hasTag := func(tag string) bool { return slices.Contains(n.Tags, strings.TrimSpace(tag)) }
		if (f.TargetType == "" || n.TargetType == f.TargetType) &&
			(len(f.Tags) == 0 || slices.ContainsFunc(f.Tags, hasTag)) &&
			holdsAll(n, words) &&
			(f.Target == nil || f.Target.has(finder, n)) {
			found = append(found, n)
		}
	}
	order.Sort(found, newestFirst)
	return found
}

func holdsAll(n store.Note, words []string) bool {
	if len(words) == 0 {
		return true
	}
	text := strings.ToLower(n.Content)
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

// OnFile returns all the notes on a file and on anything in it, oldest first.
func OnFile(tx *store.Tx, finder *anchor.Finder, unsaved Moves, f index.File) (found []store.Note) {
	for _, s := range slices.Backward(unsaved.at(tx, f.Path(), true)) {
		if isIn(finder, s.Note, f) {
			found = append(found, s.Note)
		}
	}
	return found
}

// OnProject returns the newest notes on the project, newest first.
func OnProject(tx *store.Tx) []store.Sample {
	return slices.DeleteFunc(Moves{}.at(tx, "", false), func(s store.Sample) bool { return s.TargetType != Project })
}

func newestFirst(a, b store.Note) int { return cmp.Compare(b.ID, a.ID) }

// has reports whether a note is on the target, under today's name or the one it was given. A file's
// notes include those on its chunks and symbols.
func (t *Target) has(finder *anchor.Finder, n store.Note) bool {
	switch {
	case n.Target == t.Name, t.File == nil && t.Path != "" && (n.Anchor.Path == t.Path || n.Where().Path == t.Path):
		return true
	case t.File != nil:
		return isIn(finder, n, *t.File)
	case t.Chunk != nil && n.TargetType == Chunk && isIn(finder, n, t.Chunk.File):
		place, ok := find(finder, n)
		return ok && place.InChunk && place.Chunk.ID == t.Chunk.ID
	}
	if n.TargetType != Symbol || t.Definitions == nil {
		return false
	}
	place, ok := find(finder, n)
	return ok && slices.ContainsFunc(t.Definitions, func(d resolve.Definition) bool {
		return anchor.Name(d.Symbol) == place.Symbol && d.File.ID == place.File.ID
	})
}
