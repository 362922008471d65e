// Package memorytest makes stores and indexes for the tests of the memory's rules.
package memorytest

import (
	"crypto/sha256"
	"maps"
	"os"
	"slices"
	"testing"

	"stele-context/internal/extract"
	"stele-context/internal/index"
	"stele-context/internal/memory/anchor"
	"stele-context/internal/memory/store"
)

// Tx runs fn as one write to a store, and fails the test if it is refused.
type Tx func(fn func(tx *store.Tx))

// NewStore returns the way to use an empty store that lasts as long as the test.
func NewStore(t *testing.T) Tx {
	dir := t.TempDir()
	s := store.New(func(bool) (*os.Root, error) { return os.OpenRoot(dir) })
	return func(fn func(*store.Tx)) {
		t.Helper()
		if err := s.Update(func(tx *store.Tx) error { fn(tx); return nil }); err != nil {
			t.Fatal(err)
		}
	}
}

// Finder indexes texts by path, and returns a finder that reads them.
func Finder(t *testing.T, texts map[string]string) *anchor.Finder {
	t.Helper()
	return anchor.NewFinder(View(t, texts), func(f index.File) ([]byte, error) { return []byte(texts[f.Path()]), nil })
}

// View indexes texts by path.
func View(t *testing.T, texts map[string]string) *index.View {
	t.Helper()
	var b index.Builder
	var e extract.Extractor
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		b.Add(e.Extract(name, []byte(texts[name])), sha256.Sum256([]byte(texts[name])))
	}
	s, err := index.NewSegment(slices.Concat(b.Finish()...))
	if err != nil {
		t.Fatal(err)
	}
	return index.Empty().With([]*index.Segment{s}, nil)
}
