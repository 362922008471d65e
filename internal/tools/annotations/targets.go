package annotations

import (
	"fmt"
	"path/filepath"
	"strings"

	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/notes"
	"stele-context/internal/memory/store"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/symbols"
)

// targetFile returns the indexed file that a target names. On the command line, a path from the
// working directory comes first.
func targetFile(c *call.Call, target string) (index.File, bool) {
	spellings := []string{target}
	if abs, err := filepath.Abs(target); err == nil && c.Request.Policy.Local {
		spellings = []string{abs, target}
	}
	for _, spelling := range spellings {
		if rel, err := c.Rel(spelling); err == nil {
			if f, ok := c.View.Find(rel); ok && f.Skip() == "" {
				return f, true
			}
		}
	}
	return index.File{}, false
}

// targetPick reads a target written as name or path:name.
func targetPick(c *call.Call, target string) symbols.Pick {
	if path, name, ok := strings.Cut(target, ":"); ok {
		if f, ok := targetFile(c, path); ok {
			return symbols.Pick{Symbol: strings.TrimLeft(name, ":"), DocumentPath: f.Path()}
		}
	}
	return symbols.Pick{Symbol: target}
}

// targetAnchor ties a new note to its target, which must exist.
func targetAnchor(c *call.Call, target, targetType string) (store.Anchor, error) {
	switch targetType {
	case notes.Project:
		return store.Anchor{}, nil
	case notes.Document:
		if f, ok := targetFile(c, target); ok {
			return c.Anchors().ToFile(f), nil
		}
		_, err := c.File(target) // It says why not.
		return store.Anchor{}, err
	case notes.Chunk:
		return chunkTargetAnchor(c, target)
	case notes.Symbol:
		return symbolTargetAnchor(c, target)
	}
	return store.Anchor{}, call.UsageError(fmt.Sprintf("target_type must be document, chunk, symbol or project, not %.80q.", targetType), "")
}

func chunkTargetAnchor(c *call.Call, id string) (store.Anchor, error) {
	if chunk, ok := c.View.FindChunk(id); ok {
		return c.Anchors().ToChunkAndDefinition(chunk), nil
	}
	var stored store.Enrichment
	found := false
	err := c.Recall(func(tx *store.Tx) error {
		stored, found = enrich.MemoryChunk(tx, id)
		return nil
	})
	if err == nil && !found {
		err = &call.Error{Message: fmt.Sprintf("No chunk has the id %.80q.", id), Hint: "An id changes with its chunk's text; search gives today's."}
	}
	return store.Anchor{Path: stored.Anchor.Path}, err
}

func symbolTargetAnchor(c *call.Call, target string) (store.Anchor, error) {
	defs, err := symbols.Picked(c, targetPick(c, target))
	if err != nil {
		return store.Anchor{}, err
	}
	if defs = resolve.Principal(defs); len(defs) == 0 {
		return store.Anchor{}, &call.Error{Message: symbols.NotDefined(c, target)}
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
		return store.Anchor{}, &call.Error{
			Message: fmt.Sprintf("%q names %d definitions.", target, len(choices)),
			Hint:    "Give one as the target: " + strings.Join(c.SideList(choices), ", ") + ".",
		}
	}
	return c.Anchors().ToNamesakes(defs), nil
}
