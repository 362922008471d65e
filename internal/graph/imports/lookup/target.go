package lookup

import (
	"slices"
	"stele-context/internal/index"
)

// Status says what became of an import.
type Status uint8

const (
	// Unresolved means that the import looks like the project's own, but names no file.
	Unresolved Status = iota
	// External means the standard library or a dependency.
	External
	// Resolved means that Target.Files are what the import names.
	Resolved
)

func (s Status) String() string { return [...]string{"unresolved", "external", "resolved"}[s] }

// A Target is what an import names.
type Target struct {
	Status Status
	// Files is sorted by path: a Go package's non-test files, otherwise usually one, and none for a
	// Python namespace package. It is shared between calls and must not be modified.
	Files []index.File
}

// The targets that have no files.
var (
	Missing   = Target{Status: Unresolved}
	Elsewhere = Target{Status: External}
)

// Found returns the target of an import that names the files.
func Found(files ...index.File) Target { return Target{Resolved, files} }

// Only returns the one answer among the resolved ones, or Unresolved if there are none or they differ.
func Only(targets []Target) Target {
	found := Missing
	for _, t := range targets {
		if t.Status != Resolved {
			continue
		}
		if found.Status == Resolved && !slices.Equal(found.Files, t.Files) {
			return Missing
		}
		found = t
	}
	return found
}
