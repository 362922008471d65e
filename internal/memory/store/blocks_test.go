package store

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestSamplesCountEveryNoteAndHaveTheNewest(t *testing.T) {
	random, dir := rand.New(rand.NewPCG(1, 2)), t.TempDir()
	s, model := storeIn(dir), map[int]Anchor{}
	s.CompactBytes = 20_000
	counted := 0
	for round := range 30 {
		err := s.Update(func(tx *Tx) error {
			for range 1 + random.IntN(60*(1+round%2*9)) {
				id, a := 1+random.IntN(2000), Anchor{Path: fmt.Sprint(random.IntN(2)), Line: random.IntN(2)}
				if random.IntN(4) == 0 {
					Notes.Delete(tx, Key(id))
					delete(model, id)
				} else {
					Notes.Put(tx, Key(id), Note{ID: id, Anchor: Anchor{Path: "old"}, Latest: &a})
					model[id] = a
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		var want, got [2][]int
		for id, a := range model {
			if a.Path == "1" {
				want[a.Line] = append(want[a.Line], -id)
			}
		}
		_ = storeIn(dir).View(func(tx *Tx) error {
			for _, n := range NotesAt(tx, func(path string) bool { return path == "1" }, false) {
				got[n.Latest.Line] = append(append(got[n.Latest.Line], -n.ID), make([]int, n.Older)...)
				counted += n.Older
			}
			return nil
		})
		for line := range want {
			slices.Sort(want[line])
			slices.Sort(got[line])
			if newest := min(len(want[line]), blockRows/2); len(got[line]) != len(want[line]) || !slices.Equal(got[line][:newest], want[line][:newest]) {
				t.Fatalf("round %d: got %v, want %v", round, got[line], want[line])
			}
		}
	}
	if counted == 0 {
		t.Error("every note was read")
	}
}

func TestOnlyTheWantedNotesAreReadAndTheirDamageIsReported(t *testing.T) {
	dir := t.TempDir()
	s := storeIn(dir)
	s.CompactBytes = 0
	err := s.Update(func(tx *Tx) error {
		for id, path := range []string{"a", "b", "b"} {
			Notes.Put(tx, Key(id), Note{ID: id, Anchor: Anchor{Path: path}, Content: fmt.Sprint("note", id)})
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(dir, "notes.jsonl")
	data, err := os.ReadFile(file)
	if err == nil {
		err = os.WriteFile(file, bytes.Replace(data, []byte("note2"), []byte("nope2"), 1), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	for path, wantNotices := range map[string]int{"a": 0, "b": 1} {
		s = storeIn(dir)
		var found []Sample
		err := s.View(func(tx *Tx) error {
			found = NotesAt(tx, func(p string) bool { return p == path }, true)
			return nil
		})
		if notices := s.TakeNotices(); err != nil || len(found) != 1 || len(notices) != wantNotices {
			t.Errorf("%s: got %v, %v and notices %q", path, found, err, notices)
		}
	}
}
