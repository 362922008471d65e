package store

import (
	"bufio"
	"bytes"
	"os"

	"stele-context/internal/sys/journal"
)

// A header is the first line of a table's file. It is known again by head, which has its checksum.
type header struct {
	line
	head []byte
	size int64
}

// A tableFile is a table's file, open for reading some of its rows.
type tableFile struct {
	*os.File
	*header
	dir *os.Root
	// newer has the rows that the journal has set since, and nil for those that it has deleted.
	newer map[string]*row
}

// openTable opens a table's file, unless that or its header is missing or damaged. The caller closes it.
func (tx *Tx) openTable(name string) (*tableFile, bool) {
	if tx.dir == nil {
		return nil, false
	}
	f, err := openPlain(tx.dir, name+".jsonl")
	if err != nil {
		return nil, false
	}
	h, r := tx.store.headers[name], bufio.NewReader(f)
	if head, _ := r.Peek(journal.HeadBytes); h == nil || !bytes.Equal(head, h.head) {
		first, _ := r.ReadBytes('\n') // A line that is cut short does not parse.
		lines, damaged, _ := parse(tx.dir, first)
		if len(lines) != 1 || lines[0].Format == 0 || damaged != nil {
			f.Close()
			return nil, false
		}
		h = &header{lines[0], bytes.Clone(first[:journal.HeadBytes]), int64(len(first))}
		tx.store.headers[name] = h
	}
	newer := map[string]*row{}
	for _, c := range tx.store.changes[name] {
		if c.seq > h.Seq {
			newer[c.Key] = c.row
		}
	}
	return &tableFile{f, h, tx.dir, newer}, true
}

// read returns the lines at an offset from the header's end, and whether they are sound and as many as expected.
func (f *tableFile) read(at int64, size, expected int) ([]line, bool) {
	if size < 0 || size > MaxTransactionBytes {
		return nil, false
	}
	data := make([]byte, size)
	if _, err := f.ReadAt(data, f.size+at); err != nil {
		return nil, false
	}
	lines, damaged, err := parse(f.dir, data)
	return lines, err == nil && damaged == nil && len(lines) == expected
}
