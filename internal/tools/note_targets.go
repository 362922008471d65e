package tools

import (
	"fmt"
	"path/filepath"
	"strings"

	"stele-context/internal/graph/xref"
	"stele-context/internal/index"
	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/notes"
	"stele-context/internal/memory/store"
)

// targetFile returns the indexed file that a target names. On the command line, a path from the
// working directory comes first.
func targetFile(c *call, target string) (index.File, bool) {
	spellings := []string{target}
	if abs, err := filepath.Abs(target); err == nil && c.request.CommandLine {
		spellings = []string{abs, target}
	}
	for _, spelling := range spellings {
		if rel, err := c.rel(spelling); err == nil {
			if f, ok := c.view.Find(rel); ok && f.Skip() == "" {
				return f, true
			}
		}
	}
	return index.File{}, false
}

// targetPick reads a target written as name or path:name.
func targetPick(c *call, target string) symbolPick {
	if path, name, ok := strings.Cut(target, ":"); ok {
		if f, ok := targetFile(c, path); ok {
			return symbolPick{Symbol: strings.TrimLeft(name, ":"), DocumentPath: f.Path()}
		}
	}
	return symbolPick{Symbol: target}
}

// targetAnchor ties a new note to its target, which must exist.
func targetAnchor(c *call, target, targetType string) (store.Anchor, error) {
	switch targetType {
	case notes.Project:
		return store.Anchor{}, nil
	case notes.Document:
		if f, ok := targetFile(c, target); ok {
			return c.anchors().ToFile(f), nil
		}
		_, err := c.file(target) // It says why not.
		return store.Anchor{}, err
	case notes.Chunk:
		return chunkTargetAnchor(c, target)
	case notes.Symbol:
		return symbolTargetAnchor(c, target)
	}
	return store.Anchor{}, usageError(fmt.Sprintf("target_type must be document, chunk, symbol or project, not %.80q.", targetType), "")
}

func chunkTargetAnchor(c *call, id string) (store.Anchor, error) {
	if chunk, ok := c.view.FindChunk(id); ok {
		return c.anchors().ToChunk(chunk), nil
	}
	var stored store.Enrichment
	found := false
	err := c.recall(func(tx *store.Tx) error {
		stored, found = enrich.MemoryChunk(tx, id)
		return nil
	})
	if err == nil && !found {
		err = &Error{Message: fmt.Sprintf("No chunk has the id %.80q.", id), Hint: "An id changes with its chunk's text; search gives today's."}
	}
	return store.Anchor{Path: stored.Anchor.Path}, err
}

func symbolTargetAnchor(c *call, target string) (store.Anchor, error) {
	defs, err := c.definitions(targetPick(c, target))
	if err != nil {
		return store.Anchor{}, err
	}
	if defs = xref.Principal(defs); len(defs) == 0 {
		return store.Anchor{}, &Error{Message: c.notDefined(target)}
	}
	// Overloads share a name and a file, and so they share notes.
	var choices []string
	seen := map[string]bool{}
	for _, d := range defs {
		if choice := d.File.Path() + ":" + d.QualifiedName(); !seen[choice] {
			seen[choice], choices = true, append(choices, choice)
		}
	}
	if len(choices) > 1 {
		return store.Anchor{}, &Error{
			Message: fmt.Sprintf("%q names %d definitions.", target, len(choices)),
			Hint:    "Give one as the target: " + strings.Join(c.sideList(choices), ", ") + ".",
		}
	}
	return c.anchors().ToSymbol(defs[0].File, defs[0].Symbol), nil
}
