// Package history derives localisation tasks from a repository's fixes. A fix's message is the query,
// its parent is the checkout, and the answer is the source files and the functions that it changed.
//
// A commit gives a task if all of these hold:
//
//   - It has one parent.
//   - Its subject says "fix", or its message says that it fixes an issue.
//   - Its subject is not about a feature, a revert, spelling, documentation, a linter or a warning.
//   - Its message has 8 words or more without its trailers, and no newer task has the same text.
//   - It edits 1 to 3 source files, and adds or deletes none. Tests, examples and benchmarks are not source.
//   - It changes code, not just comments, in a function that Universal Ctags finds in the parent.
//
// Unlike a bug report, the message is written by someone who knows the answer, and may name it.
package history

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

const (
	minWords = 8
	maxFiles = 3
)

// A Task is a query with the places that answer it.
type Task struct {
	ID     string `json:"id"`
	GitHub string `json:"github"`
	// Revision is the parent of the fix.
	Revision  string     `json:"revision"`
	Text      string     `json:"text"`
	Files     []string   `json:"files"`
	Functions []Function `json:"functions"`
}

// A Function has the lines that it had before the fix. A nested function counts as the one around it.
type Function struct {
	Path string `json:"path"`
	// Symbol is the name that Ctags gives, without its class.
	Symbol    string `json:"symbol"`
	StartLine int    `json:"start_line"`
	EndLine   int    `json:"end_line"`
}

// Derive returns the newest n tasks, or all if the history has fewer. It runs git and Universal Ctags.
func Derive(ctx context.Context, gitDir string, r Repository, n int) ([]Task, error) {
	if extensions[r.Language] == nil {
		return nil, fmt.Errorf("derive tasks from %s: no rules for the language %q", r.GitHub, r.Language)
	}
	var tasks []Task
	for c, err := range commits(ctx, gitDir, r.Revision) {
		if err != nil {
			return nil, fmt.Errorf("read the history of %s: %w", r.GitHub, err)
		}
		if len(tasks) >= n {
			break
		}
		text, ok := query(c.message)
		if !ok || slices.ContainsFunc(tasks, func(t Task) bool { return t.Text == text }) {
			continue
		}
		files, functions, err := answer(ctx, gitDir, r.Language, c)
		if err != nil {
			return nil, fmt.Errorf("read commit %s of %s: %w", c.id, r.GitHub, err)
		}
		if len(functions) > 0 {
			id := strings.ReplaceAll(r.GitHub, "/", "__") + "-" + c.id[:12]
			tasks = append(tasks, Task{id, r.GitHub, c.parent, text, files, functions})
		}
	}
	return tasks, nil
}

// answer returns what a commit changed, or nothing if its files rule it out.
func answer(ctx context.Context, gitDir, language string, c commit) (files []string, changed []Function, err error) {
	changes, err := c.changes(ctx, gitDir)
	if err != nil {
		return nil, nil, err
	}
	changes = slices.DeleteFunc(changes, func(ch change) bool { return !isSource(ch.path, language) })
	if len(changes) > maxFiles || slices.ContainsFunc(changes, func(ch change) bool { return !ch.edited }) {
		return nil, nil, nil
	}
	for _, ch := range changes {
		hunks, err := c.hunks(ctx, gitDir, ch.path)
		if err != nil {
			return nil, nil, err
		}
		if hunks = slices.DeleteFunc(hunks, hunk.onlyComments); len(hunks) == 0 {
			continue
		}
		source, err := git(ctx, gitDir, "cat-file", "blob", c.parent+":"+ch.path)
		if err != nil {
			return nil, nil, err
		}
		functions, err := listFunctions(ctx, language, ch.path, source)
		if err != nil {
			return nil, nil, err
		}
		files = append(files, ch.path)
		for _, f := range functions {
			if slices.ContainsFunc(hunks, func(h hunk) bool { return h.touches(f) }) {
				changed = append(changed, f)
			}
		}
	}
	return files, changed, nil
}
