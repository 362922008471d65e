package rank

import (
	"crypto/sha256"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"stele-context/internal/extract"
	"stele-context/internal/index"
	"stele-context/internal/project"
)

// A corpus is an indexed project.
type corpus struct {
	view   *index.View
	reader *index.TextReader
}

// indexFiles indexes some of the files under root, and writes nothing.
func indexFiles(t *testing.T, root string, names []string) corpus {
	t.Helper()
	p, err := project.Open(root, project.Options{StorageDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	var builder index.Builder
	var extractor extract.Extractor
	for _, name := range names {
		text, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			t.Fatal(err)
		}
		builder.Add(extractor.Extract(name, text), sha256.Sum256(text))
	}
	segment, err := index.NewSegment(slices.Concat(builder.Finish()...))
	if err != nil {
		t.Fatal(err)
	}
	c := corpus{index.Empty().With([]*index.Segment{segment}, nil), index.NewTextReader(p)}
	t.Cleanup(c.reader.Close)
	return c
}

// files maps paths to texts.
type files map[string]string

func (f files) index(t *testing.T) corpus {
	t.Helper()
	root := t.TempDir()
	for name, text := range f {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return indexFiles(t, root, slices.Sorted(maps.Keys(f)))
}

func usualOptions() Options {
	return Options{Limit: 10, DefinitionsFirst: true, Wanted: func(index.File) bool { return true }}
}

func (c corpus) rank(t *testing.T, q *Query, o Options) Ranking {
	t.Helper()
	ranking, err := Rank(c.view, c.reader, q, o)
	if err != nil {
		t.Fatal(err)
	}
	return ranking
}
