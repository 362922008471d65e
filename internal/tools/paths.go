package tools

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract"
	"stele-context/internal/index"
	"stele-context/internal/project"
	"stele-context/internal/text/spell"
)

// rel confines a path argument to the project.
func (c *call) rel(arg string) (string, error) {
	rel, err := c.workspace.Project.Rel(arg)
	if err != nil {
		return "", &Error{Message: err.Error(), Hint: "Give a path inside " + c.workspace.Project.Root + "."}
	}
	return rel, nil
}

// prefix turns a path_prefix argument into what wanted paths start with. A folder's name matches
// that folder only, and not its longer-named neighbours.
func (c *call) prefix(arg string) (string, error) {
	rel, err := c.rel(arg)
	if err != nil || rel == "" {
		return "", err
	}
	for _, prefix := range []string{rel + "/", rel} {
		for range c.view.Under(prefix) {
			return prefix, nil
		}
	}
	if skip, ok := c.whySkipped(rel); ok {
		return "", skipError(rel, skip)
	}
	return "", &Error{
		Message: fmt.Sprintf("No indexed path starts with %q.%s", rel, nearestPath(rel, slices.Collect(c.view.Tree.Dirs()))),
		Hint:    "get_file_tree and map list the project's paths.",
	}
}

// file returns the indexed file that a path argument names, or says why there is none.
func (c *call) file(arg string) (index.File, error) {
	rel, err := c.rel(arg)
	if err != nil {
		return index.File{}, err
	}
	if skip, ok := c.whySkipped(rel); ok {
		return index.File{}, skipError(rel, skip)
	}
	if f, ok := c.view.Find(rel); ok {
		return f, nil
	}
	var paths []string
	for f := range c.view.Tree.Files() {
		paths = append(paths, f.Path)
	}
	return index.File{}, &Error{
		Message: fmt.Sprintf("The project has no file %q.%s", rel, nearestPath(rel, paths)),
		Hint:    "Paths are relative to " + c.view.Project.Root + ".",
	}
}

// nearestPath suggests the path that ends as name does, or else the closest spelling.
func nearestPath(name string, paths []string) string {
	for _, tail := range []string{name, path.Base(name)} {
		for _, p := range paths {
			if strings.HasSuffix("/"+strings.ToLower(p), "/"+strings.ToLower(tail)) {
				return fmt.Sprintf(" Did you mean %q?", p)
			}
		}
	}
	if near := spell.Nearest(name, paths); near != "" {
		return fmt.Sprintf(" Did you mean %q?", near)
	}
	return ""
}

var contentRules = map[string]string{
	extract.SkipBinary:     "it has a NUL byte near its start",
	extract.SkipTooLarge:   fmt.Sprintf("it is over %d MiB", extract.MaxFileBytes>>20),
	extract.SkipUnreadable: "it could not be opened",

	extract.SkipPDFDamaged:   "it is not a PDF, or its pages cannot be read",
	extract.SkipPDFEncrypted: "it is encrypted; save a copy without a password or restrictions",
	extract.SkipPDFNoText:    "its pages hold no text, as when they are scanned; run OCR on it",
	extract.SkipPDFUnmapped:  "its fonts do not say which characters they draw; run OCR on it",
	extract.SkipPDFTooLarge:  "it unpacks to more than the limits for a PDF; split it",
}

// whySkipped returns the rule that keeps a path out of the index, if one does.
func (c *call) whySkipped(rel string) (project.Skip, bool) {
	if f, ok := c.view.Find(rel); ok {
		return project.Skip{Path: rel, Reason: f.Skip(), Rule: contentRules[f.Skip()]}, f.Skip() != ""
	}
	return c.view.Tree.Why(rel)
}

func skipError(rel string, skip project.Skip) error {
	return &Error{Message: fmt.Sprintf("%s is not indexed (%s: %s).", rel, skip.Reason, skip.Rule)}
}

// skipCounts counts what is left out, by reason. A skipped folder counts once.
func (c *call) skipCounts() map[string]int {
	counts := map[string]int{}
	for skip := range c.view.Tree.Skipped() {
		counts[skip.Reason]++
	}
	for f := range c.view.Skipped() {
		counts[f.Skip()]++
	}
	return counts
}

// searched says what an empty answer covered, and what it did not.
func (c *call) searched(wanted func(index.File) bool) string {
	n := 0
	for f := range c.view.Under("") {
		if wanted(f) {
			n++
		}
	}
	text := fmt.Sprintf("Searched %d of the %d indexed files in %s.", n, c.view.Files, c.view.Project.Root)
	counts := c.skipCounts()
	var skipped []string
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		skipped = append(skipped, fmt.Sprintf("%d %s", counts[reason], reason))
	}
	if skipped != nil {
		text += " Files and folders not searched: " + strings.Join(skipped, ", ") + "."
	}
	return text
}
