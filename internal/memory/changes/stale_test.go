package changes

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"stele-context/internal/index/indextest"
	"stele-context/internal/memory/store"
)

// update runs each step as a transaction of one new store.
func update(t *testing.T, steps ...func(*store.Tx)) {
	dir := t.TempDir()
	s := store.New(func(bool) (*os.Root, error) { return os.OpenRoot(dir) })
	for _, step := range steps {
		if err := s.Update(func(tx *store.Tx) error { step(tx); return nil }); err != nil {
			t.Fatal(err)
		}
	}
}

func TestStaleChunksKeepTheirHighestScoreAndLatestTime(t *testing.T) {
	v := indextest.View(t, map[string]string{"a": "one", "b": "two"})
	id := map[string]string{}
	for f := range v.Under("") {
		id[f.Path()] = f.Chunk(0).Key()
	}
	update(t, func(tx *store.Tx) {
		MarkStale(tx, []store.Staleness{{ChunkID: id["b"], Score: 0.8}, {ChunkID: id["a"], Score: 0.64}, {ChunkID: "gone", Score: 0.8}})
		MarkStale(tx, []store.Staleness{{ChunkID: id["b"], Score: 0.512, At: store.Now()}})
		for _, test := range []struct {
			threshold float64
			maxAge    *float64
			want      string
		}{{0, nil, "a0.64 b0.8"}, {0.7, nil, "b0.8"}, {0, new(3600.0), "b0.8"}} {
			var got []string
			for _, s := range StaleChunks(tx, v, test.threshold, test.maxAge) {
				got = append(got, fmt.Sprint(s.Chunk.File.Path(), s.Score))
			}
			if strings.Join(got, " ") != test.want {
				t.Errorf("%+v: got %v", test, got)
			}
		}
	})
}

func TestAFullTableLosesItsOldestTenth(t *testing.T) {
	marks := make([]store.Staleness, maxStaleChunks)
	for i := range marks {
		marks[i] = store.Staleness{ChunkID: strconv.Itoa(i), At: float64(-i)}
	}
	update(t, func(tx *store.Tx) { MarkStale(tx, marks) }, func(tx *store.Tx) {
		MarkStale(tx, nil)
		_, last := store.StaleChunks.Get(tx, "4499")
		_, older := store.StaleChunks.Get(tx, "4500")
		if !last || older {
			t.Errorf("kept the 4,500th newest: %v; the next: %v", last, older)
		}
	})
}
