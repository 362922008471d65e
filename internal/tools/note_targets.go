package tools

import (
	"fmt"
	"path/filepath"
	"strings"

	"stele-context/internal/graph/xref"
	"stele-context/internal/index"
	"stele-context/internal/memory/store"
)

// chunkIDLength is how many hex digits a chunk's id has.
const chunkIDLength = 32

// targetFile returns the indexed file that a target names. On the command line, a path from the
// working directory comes first.
func (c *call) targetFile(target string) (index.File, bool) {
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
func (c *call) targetPick(target string) symbolPick {
	if path, name, ok := strings.Cut(target, ":"); ok {
		if f, ok := c.targetFile(path); ok {
			return symbolPick{Symbol: strings.TrimLeft(name, ":"), DocumentPath: f.Path()}
		}
	}
	return symbolPick{Symbol: target}
}

// targetType works out what a target is, when the caller did not say.
func (c *call) targetType(target string) string {
	_, isFile := c.targetFile(target)
	switch {
	case target == ".":
		return "project"
	case isFile, strings.Contains(target, "/") && !strings.Contains(target, ":"):
		return "document"
	case len(target) == chunkIDLength && strings.Trim(target, "0123456789abcdef") == "":
		return "chunk"
	}
	return "symbol"
}

// targetAnchor ties a new note to its target, which must exist.
func (c *call) targetAnchor(target, targetType string) (store.Anchor, error) {
	switch targetType {
	case "project":
		return store.Anchor{}, nil
	case "document":
		if f, ok := c.targetFile(target); ok {
			return c.anchors().ToFile(f), nil
		}
		_, err := c.file(target) // It says why not.
		return store.Anchor{}, err
	case "chunk":
		return c.chunkTargetAnchor(target)
	case "symbol":
		return c.symbolTargetAnchor(target)
	}
	return store.Anchor{}, usageError(fmt.Sprintf("target_type must be document, chunk, symbol or project, not %.80q.", targetType), "")
}

func (c *call) chunkTargetAnchor(id string) (store.Anchor, error) {
	if chunk, ok := c.view.FindChunk(id); ok {
		return c.anchors().ToChunk(chunk), nil
	}
	var stored store.Enrichment
	err := c.recall(func(tx *store.Tx) error {
		stored, _ = store.Enrichments.Get(tx, id)
		return nil
	})
	if err == nil && stored.Text == "" {
		err = &Error{Message: fmt.Sprintf("No chunk has the id %.80q.", id), Hint: "An id changes with its chunk's text; search gives today's."}
	}
	return store.Anchor{Path: stored.Anchor.Path}, err
}

func (c *call) symbolTargetAnchor(target string) (store.Anchor, error) {
	defs, err := c.definitions(c.targetPick(target))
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
		if choice := d.File.Path() + ":" + qualified(d.Symbol); !seen[choice] {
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
