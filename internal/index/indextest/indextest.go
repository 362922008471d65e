// Package indextest makes small indexes for tests.
package indextest

import (
	"crypto/sha256"
	"maps"
	"slices"
	"testing"

	"stele-context/internal/extract"
	"stele-context/internal/index"
)

// View indexes texts by path, in memory.
func View(t testing.TB, files map[string]string) *index.View {
	t.Helper()
	var builder index.Builder
	var extractor extract.Extractor
	for _, name := range slices.Sorted(maps.Keys(files)) {
		text := []byte(files[name])
		builder.Add(extractor.Extract(name, text), sha256.Sum256(text))
	}
	segment, err := index.NewSegment(slices.Concat(builder.Finish()...))
	if err != nil {
		t.Fatal(err)
	}
	return index.Empty().With([]*index.Segment{segment}, nil)
}

// File indexes one text.
func File(t testing.TB, name, text string) index.File {
	t.Helper()
	f, _ := View(t, map[string]string{name: text}).Find(name)
	return f
}
