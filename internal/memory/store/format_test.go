package store

import (
	"encoding/json"
	"os"
	"reflect"
	"testing"
)

const sampleDir = "../../../testdata/memory/format1"

// A sampleRow checks one row of the sample.
type sampleRow func(*testing.T, *Tx)

func sample[T any](table Table[T], key string, want T) sampleRow {
	return func(t *testing.T, tx *Tx) {
		if got, _ := table.Get(tx, key); !reflect.DeepEqual(got, want) {
			t.Errorf("%s %q is %+v, want %+v", table.Name, key, got, want)
		}
	}
}

func sampleRows() []sampleRow {
	at := Anchor{Path: "cart.py", FileHash: "0011223344556677", Landmarks: []string{"total"}, Symbol: "Cart.add", ChunkID: "c1", ChunkSum: 7, Line: 3}
	kv := KVEntry{Session: "s", Turn: 1, ChunkID: "c1", Anchor: at, Tokens: 9, Relevance: 0.5, Data: json.RawMessage(`{"a":1}`)}
	read := Read{Session: "s", Path: "cart.py", Hash: "00", ChunkIDs: []string{"c1"}, At: 6}
	return []sampleRow{
		sample(Notes, "1", Note{ID: 1, Target: "c1", TargetType: "chunk", Anchor: at, Content: "café\n<b>", Tags: []string{"x"}, CreatedAt: 1.5, UpdatedAt: 2}),
		sample(Enrichments, "c1", Enrichment{Anchor: at, Summary: "adds", Notes: "slow", Vector: []float32{0.6, 0.8}, Text: "text", UpdatedAt: 3}),
		sample(DynamicSymbols, "1", DynamicSymbol{ID: 1, Agent: "a", Name: "hook", Kind: "function", Role: "definition", Path: "cart.py", Line: 2, Container: "Cart"}),
		sample(Sessions, "s", Session{ID: "s", Agent: "a", Turns: 2, CreatedAt: 4, UpdatedAt: 5}),
		sample(KV, kv.Key(), kv),
		sample(Reads, read.Key(), read),
		sample(Searches, "1", Search{Session: "s", Pattern: "add", Tool: "agent_grep", FilesChecked: 2, FilesWithMatches: 1, At: 7, Files: []string{"cart.py"}}),
		sample(Runs, "1", Run{ID: 1, Session: "s", Reason: "edit", Summary: json.RawMessage(`{"new":[]}`), At: 8}),
		sample(Notes, "2", Note{ID: 2, Target: "project", TargetType: "project", Content: "only in the journal", CreatedAt: 9, UpdatedAt: 9}),
	}
}

// The sample is never written again: every later version must read it as it is.
func TestAStoreOfFormat1OpensWhole(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(sampleDir)); err != nil {
		t.Fatal(err)
	}
	s := storeIn(dir)
	err := s.View(func(tx *Tx) error {
		for _, check := range sampleRows() {
			check(t, tx)
		}
		return nil
	})
	if notices := s.TakeNotices(); err != nil || notices != nil {
		t.Error(err, notices)
	}
}
