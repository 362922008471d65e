// Package runners says how to run some of a project's tests.
package runners

import (
	"slices"
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/project"
	"stele-context/internal/text/textfile"
)

// A Test is a definition in a test file. Its Name is "" for the file's top level.
type Test struct {
	File index.File
	Name string
}

// Commands returns the shell commands that run some tests, in about size bytes together. Files
// whose runner is not known are listed as they are.
func Commands(_ *index.View, _ *project.Project, tests []Test, size int) []string {
	var paths []string
	for _, t := range tests {
		if !slices.Contains(paths, t.File.Path()) {
			paths = append(paths, t.File.Path())
		}
	}
	if paths == nil {
		return nil
	}
	return []string{textfile.Clip(strings.Join(paths, " "), size)}
}
