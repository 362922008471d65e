// Package journal writes JSON records one to a line, each with a checksum, and reads back those
// that are whole:
//
//	{"crc32c":"1a2b3c4d","record":{...}}
package journal

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"os"

	"stele-context/internal/sys/osfile"
)

const (
	opening = `{"crc32c":"`
	middle  = `","record":`
	// HeadBytes is the length of the part of a line that holds its checksum.
	HeadBytes = len(opening) + 8 + len(middle)
)

func appendHead(dst, record []byte) []byte {
	return fmt.Appendf(dst, "%s%08x%s", opening, crc32.Checksum(record, crc32.MakeTable(crc32.Castagnoli)), middle)
}

// Append appends the line for a record, which must be compact JSON.
func Append(dst, record []byte) []byte {
	return append(append(appendHead(dst, record), record...), "}\n"...)
}

func open(line []byte) (record []byte, ok bool) {
	line = bytes.TrimRight(line, "\r\n")
	if len(line) <= HeadBytes || line[len(line)-1] != '}' {
		return nil, false
	}
	record = line[HeadBytes : len(line)-1]
	var head [HeadBytes]byte
	return record, bytes.Equal(appendHead(head[:0], record), line[:HeadBytes])
}

// Read returns the sound records of data, and the bytes that are part of none.
func Read(data []byte) (records [][]byte, damaged []byte) {
	for line := range bytes.Lines(data) {
		if record, ok := open(line); ok {
			records = append(records, record)
			continue
		}
		// A damaged newline joins lines that are otherwise sound.
		for len(bytes.TrimSpace(line)) > 0 {
			end := len(line)
			if next := bytes.Index(line[1:], []byte(opening)); next >= 0 {
				end = 1 + next
			}
			if record, ok := open(line[:end]); ok {
				records = append(records, record)
			} else if record, ok := open(line[:end-1]); ok {
				records, damaged = append(records, record), append(damaged, line[end-1])
			} else {
				damaged = append(damaged, line[:end]...)
			}
			line = line[end:]
		}
	}
	return records, damaged
}

// Replace makes data the content of a file, so that after any crash it has the old content or the new.
// Only one writer may replace a name at a time.
func Replace(dir *os.Root, name string, data []byte) error {
	temporary := name + ".new"
	f, err := dir.Create(temporary)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err = errors.Join(err, f.Sync(), f.Close()); err == nil {
		err = osfile.Rename(dir, temporary, name)
	}
	if err != nil {
		_ = dir.Remove(temporary)
		return err
	}
	return osfile.SyncDir(dir)
}
