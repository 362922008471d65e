package memory

import (
	"bytes"
	"errors"
	"io/fs"
	"iter"

	"stele-context/internal/journal"
)

// A Sieve passes the JSON that holds at least Least of some lower-case ASCII texts, in any case.
// The zero Sieve passes all.
type Sieve struct {
	Texts [][]byte
	Least int
	lower []byte
}

func (s *Sieve) passes(data []byte) bool {
	if s.Least <= 0 {
		return true
	}
	s.lower = append(s.lower[:0], data...)
	for i, c := range s.lower {
		if c-'A' < 26 {
			s.lower[i] = c | 0x20
		}
	}
	held := 0
	for _, text := range s.Texts {
		if bytes.Contains(s.lower, text) {
			held++
		}
	}
	return held >= s.Least
}

// Sifted yields the stored rows that pass a sieve, in no fixed order. It decodes no others, which
// in a large table is nearly all of the cost of reading it.
func (t Table[T]) Sifted(tx *Tx, sieve Sieve) iter.Seq2[string, T] {
	return func(yield func(string, T) bool) {
		source := tx.store.tables[t.Name]
		if source == nil && (sieve.Least <= 0 || tx.dir == nil) {
			source = tx.table(t.Name)
		} else if source == nil {
			source = tx.sift(t.Name, &sieve)
		}
		for key, r := range source.rows {
			if sieve.passes(r.raw) && !yield(key, t.decode(tx, key, r)) {
				return
			}
		}
	}
}

// sift returns a table with only the rows of its file that pass, and all of the journal's.
func (tx *Tx) sift(name string, sieve *Sieve) *table {
	t := &table{rows: map[string]*row{}}
	data, err := readPlain(tx.dir, name+".jsonl")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		tx.fail(err)
	}
	var kept []byte
	for text := range bytes.Lines(data) {
		if kept == nil || sieve.passes(text[min(len(text), journal.HeadBytes):]) {
			kept = append(kept, text...)
		}
	}
	lines, damaged, err := parse(tx.dir, kept)
	if err != nil || damaged != nil {
		return tx.table(name) // Reading it whole reports the cause.
	}
	t.fill(lines)
	for _, c := range tx.store.changes[name] {
		t.apply(c)
	}
	return t
}
