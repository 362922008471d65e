// Package changes tells a session what changed since it last looked. It keeps each session's
// baseline of the files, and marks the chunks that use changed code as stale.
package changes

import (
	"maps"
	"slices"
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/project/gitdiff"
)

// A Baseline is the project as a session last saw it, by path.
type Baseline map[string]Fingerprint

// A Fingerprint is enough of a file to tell whether it changed, and in which chunks.
type Fingerprint struct {
	Hash      string
	ChunkSums []uint32
}

func fingerprintOf(f index.File) Fingerprint {
	sums := make([]uint32, f.Chunks())
	for i := range sums {
		sums[i] = f.Chunk(i).Checksum()
	}
	return Fingerprint{f.Version(), sums}
}

// NewLines returns the lines of f's chunks that the fingerprinted version did not have.
func (was Fingerprint) NewLines(f index.File) (lines []gitdiff.Range) {
	for i := range f.Chunks() {
		if chunk := f.Chunk(i); !slices.Contains(was.ChunkSums, chunk.Checksum()) {
			lines = append(lines, gitdiff.Range{First: chunk.StartLine, Last: chunk.EndLine})
		}
	}
	return lines
}

// BaselineOf returns the baseline of the files as they are.
func BaselineOf(v *index.View) Baseline {
	b := make(Baseline, v.Files)
	for f := range v.Under("") {
		b[f.Path()] = fingerprintOf(f)
	}
	return b
}

// Advance brings the baseline up to date for those paths alone.
func (b Baseline) Advance(v *index.View, paths []string) {
	for _, path := range paths {
		if f, ok := v.Find(path); ok {
			b[path] = fingerprintOf(f)
		} else {
			delete(b, path)
		}
	}
}

// A Diff is how a view differs from a baseline. Each list is in the order of paths.
type Diff struct {
	Unchanged, Added, Removed []string
	Modified                  []Modified
}

// A Modified file has other bytes than the baseline knows.
type Modified struct{ Path, OldHash, NewHash string }

// Compare sorts the files in scope by what became of them.
func (b Baseline) Compare(v *index.View, scope []string) (d Diff) {
	gone := maps.Clone(b)
	for _, f := range slices.SortedFunc(v.Under(""), index.ByPath) {
		path := f.Path()
		delete(gone, path)
		switch was, known := b[path]; {
		case !InScope(path, scope):
		case !known:
			d.Added = append(d.Added, path)
		case was.Hash != f.Version():
			d.Modified = append(d.Modified, Modified{path, was.Hash, f.Version()})
		default:
			d.Unchanged = append(d.Unchanged, path)
		}
	}
	d.Removed = slices.DeleteFunc(slices.Sorted(maps.Keys(gone)), func(path string) bool { return !InScope(path, scope) })
	return d
}

// InScope reports whether path is, or lies under, one of scope. An empty scope holds everything.
func InScope(path string, scope []string) bool {
	return len(scope) == 0 || slices.ContainsFunc(scope, func(s string) bool {
		return s == "" || s == path || strings.HasPrefix(path, s+"/")
	})
}
