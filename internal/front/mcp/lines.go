package mcp

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
)

var errLineTooLong = errors.New("line too long")

// lines yields the lines of in that are not blank, without a byte order mark or the space around
// them. A line over maxMessageBytes yields errLineTooLong as soon as it passes the limit, and the
// rest of it is dropped. Any other error is the last.
func lines(in io.Reader) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		reader := bufio.NewReaderSize(in, 64<<10)
		var line []byte
		dropping := false
		for {
			piece, err := reader.ReadSlice('\n')
			if err != nil && err != bufio.ErrBufferFull && err != io.EOF {
				yield(nil, err)
				return
			}
			if !dropping {
				line = append(line, piece...)
			}
			if len(bytes.TrimSuffix(bytes.TrimSuffix(line, []byte("\n")), []byte("\r"))) > maxMessageBytes {
				line, dropping = nil, true
				if !yield(nil, errLineTooLong) {
					return
				}
			}
			if err == bufio.ErrBufferFull {
				continue
			}
			line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
			if len(line) > 0 && !yield(line, nil) || err == io.EOF {
				return
			}
			line, dropping = nil, false
		}
	}
}
