package enrich

import (
	"errors"
	"slices"
	"testing"

	"stele-context/internal/index"
	"stele-context/internal/memory/anchor"
	"stele-context/internal/memory/memorytest"
	"stele-context/internal/memory/store"
)

const red = "def red():\n    return 1\n"

func firstChunk(finder *anchor.Finder, path string) index.Chunk {
	file, _ := finder.View().Find(path)
	return file.Chunk(0)
}

func TestASummaryStaysStaleUntilItIsReplaced(t *testing.T) {
	use := memorytest.NewStore(t)
	before := memorytest.Finder(t, map[string]string{"a.py": red})
	after := memorytest.Finder(t, map[string]string{"a.py": "def red():\n    return 22\n"})
	chunk := firstChunk(after, "a.py")
	use(func(tx *store.Tx) {
		Set(tx, before, map[index.Chunk]string{firstChunk(before, "a.py"): "One"}, Summary)
		Set(tx, after, map[index.Chunk]string{chunk: "Changed"}, Notes)
		if e := OnFile(tx, after, chunk.File)[chunk.ID]; !e.Stale || e.Summary != "One" || e.Notes != "Changed" {
			t.Errorf("after a note, the entry is %+v", e)
		}
		if b := NewBacklog(t.Context(), after.View(), All(tx, after), 0); len(b.Chunks) != 1 || !b.Stale(chunk) {
			t.Errorf("after a note, the backlog is %+v", b)
		}

		Set(tx, after, map[index.Chunk]string{chunk: "Twenty-two"}, Summary)
		if records := Records(tx); len(records) != 1 || records[0].Notes != "Changed" {
			t.Errorf("after a summary, the records are %+v", records)
		}
		if b := NewBacklog(t.Context(), after.View(), All(tx, after), 0); len(b.Chunks) != 0 || b.CoveredChunks != 1 {
			t.Errorf("after a summary, the backlog is %+v", b)
		}

		Set(tx, after, map[index.Chunk]string{chunk: ""}, Summary)
		Set(tx, after, map[index.Chunk]string{chunk: ""}, Notes)
		if records := Records(tx); len(records) != 0 {
			t.Errorf("records that say nothing are kept: %+v", records)
		}
	})
}

func TestAMemoryChunkTakesASummaryAndNeverReplacesARecordAboutCode(t *testing.T) {
	finder := memorytest.Finder(t, map[string]string{"a.py": red})
	id := firstChunk(finder, "a.py").Key()
	memorytest.NewStore(t)(func(tx *store.Tx) {
		if created, err := PutMemoryChunk(tx, "billing", "Round per line.", nil); !created || err != nil {
			t.Fatalf("created=%v, %v", created, err)
		}
		unknown := SetByID(tx, finder, map[string]string{id: "Code", "billing": "Rounding", "nothing": "Lost"}, Summary)
		if e, ok := MemoryChunk(tx, "billing"); !ok || e.Summary != "Rounding" || !slices.Equal(unknown, []string{"nothing"}) {
			t.Errorf("the memory chunk is %+v, and unknown are %q", e, unknown)
		}
		_, err := PutMemoryChunk(tx, id, "Other.", nil)
		if taken, ok := errors.AsType[*IDTakenError](err); !ok || taken.Path != "a.py" {
			t.Errorf("the error is %v", err)
		}
	})
}

func TestNearestFindsChunksByTheVectorOfOneThatHasTheWords(t *testing.T) {
	finder := memorytest.Finder(t, map[string]string{
		"a.py": red, "b.py": "def crimson():\n    pass\n", "c.py": "def blue():\n    pass\n",
	})
	a, b, c := firstChunk(finder, "a.py"), firstChunk(finder, "b.py"), firstChunk(finder, "c.py")
	memorytest.NewStore(t)(func(tx *store.Tx) {
		Set(tx, finder, map[index.Chunk][]float32{a: {1, 1, 0}, b: {1, 0, 0}, c: {0, 0, 1}}, Vector)
		if got := LoadVectors(tx, finder).Nearest("crimson"); !slices.Equal(got, []index.Chunk{b, a}) {
			t.Errorf("got %+v", got)
		}
	})
}

func TestAVectorNeedsADirection(t *testing.T) {
	if got, err := UnitVector([]float64{3, 4}); err != nil || !slices.Equal(got, []float32{0.6, 0.8}) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, values := range [][]float64{nil, {0, 0}} {
		if _, err := UnitVector(values); err == nil {
			t.Errorf("%v was accepted", values)
		}
	}
	if _, err := TextVector("?!", nil); err == nil {
		t.Error("a text without words was accepted")
	}
}
