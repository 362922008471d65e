package store

import (
	"bufio"
	"bytes"
	"iter"
	"maps"
	"os"
	"slices"
	"strings"

	"stele-context/internal/sys/journal"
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
	kept, sound := siftFile(tx.dir, name+".jsonl", sieve)
	lines, damaged, err := parse(tx.dir, kept)
	if !sound || err != nil || damaged != nil {
		return tx.table(name) // Reading it whole reports the cause.
	}
	t.fill(lines)
	for _, c := range tx.store.changes[name] {
		t.apply(c)
	}
	return t
}

// siftFile returns a table's header and the lines that pass. Unless the file is sound, a row that
// should have passed may be among the others, or gone.
func siftFile(dir *os.Root, name string, sieve *Sieve) (kept []byte, sound bool) {
	f, err := openPlain(dir, name)
	if err != nil {
		return nil, false
	}
	defer f.Close()
	lines := bufio.NewScanner(f)
	lines.Buffer(make([]byte, 64<<10), 2*MaxTransactionBytes)
	lines.Scan()
	kept = append(slices.Clone(lines.Bytes()), '\n')
	header, _, _ := parse(dir, kept)
	if len(header) != 1 || header[0].Format == 0 {
		return nil, false
	}
	if !sieve.mayPassSome(header[0].Words) {
		return kept, true
	}
	rows := 0
	for ; lines.Scan(); rows++ {
		records, damaged := journal.Read(lines.Bytes())
		if len(records) != 1 || damaged != nil {
			return nil, false
		}
		if sieve.passes(records[0]) {
			kept = append(append(kept, lines.Bytes()...), '\n')
		}
	}
	return kept, lines.Err() == nil && rows == header[0].Rows
}

// mayPassSome reports whether a table with those words could have a row that passes.
func (s *Sieve) mayPassSome(words string) bool {
	held := 0
	for _, text := range s.Texts {
		if bytes.ContainsFunc(text, isNotLetter) || strings.Contains(words, string(text)) {
			held++
		}
	}
	return words == "" || held >= s.Least
}

func isNotLetter(r rune) bool { return r < 'a' || r > 'z' }

// words lists the runs of ASCII letters in the rows, in lower case. It gives "" if there are too
// many to be worth reading.
func (t *table) words() string {
	const maxWords = 100_000
	seen := map[string]bool{}
	for _, r := range t.rows {
		for word := range bytes.FieldsFuncSeq(bytes.ToLower(r.raw), isNotLetter) {
			if !seen[string(word)] { // A lookup does not copy the word; an assignment does.
				seen[string(word)] = true
			}
		}
		if len(seen) > maxWords {
			return ""
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(seen)), " ")
}
