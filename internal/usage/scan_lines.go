package usage

import (
	"bufio"
	"hash/crc32"
	"io"

	"stele-context/internal/sys/osfile"
)

// maxLineBytes is far above the longest reply that a model can give.
const maxLineBytes = 16 << 20

// A lineReader reads lines in bounded memory, which it reuses from file to file.
type lineReader struct {
	buffered *bufio.Reader
	long     []byte
}

func (r *lineReader) reset(source io.Reader) {
	if r.buffered == nil {
		r.buffered = bufio.NewReaderSize(source, 256<<10)
	}
	r.buffered.Reset(source)
}

// next returns a line, valid until the next call, and its size. A line over maxLineBytes has
// only a size. What follows the last newline comes with io.EOF.
func (r *lineReader) next() (line []byte, size int64, err error) {
	line, err = r.buffered.ReadSlice('\n')
	if err != bufio.ErrBufferFull {
		return line, int64(len(line)), err
	}
	if r.long == nil {
		r.long = make([]byte, 0, maxLineBytes) // Pages that are never written cost nothing.
	}
	for r.long = r.long[:0]; ; line, err = r.buffered.ReadSlice('\n') {
		if size += int64(len(line)); size <= maxLineBytes {
			r.long = append(r.long, line...)
		} else {
			r.long = r.long[:0]
		}
		if err != bufio.ErrBufferFull {
			return r.long, size, err
		}
	}
}

// A bookmark is a place in a file that is only appended to, with the means to tell if that held.
type bookmark struct {
	Stamp  osfile.Stamp `json:"stamp"`
	Offset int64        `json:"offset"`
	// Sample is a checksum of the first and the last bytes before Offset.
	Sample uint32 `json:"sample"`
}

func bookmarkAt(f io.ReaderAt, stamp osfile.Stamp, offset int64) (bookmark, error) {
	b := bookmark{Stamp: stamp, Offset: offset}
	sample := make([]byte, min(max(offset, 0), 1024))
	for _, at := range []int64{0, offset - int64(len(sample))} {
		if _, err := f.ReadAt(sample, at); err != nil {
			return bookmark{}, err
		}
		b.Sample = crc32.Update(b.Sample, crc32.IEEETable, sample)
	}
	return b, nil
}

// continues reports whether f, which now has that stamp, is the marked file as it was or with more at its end.
func (b bookmark) continues(f io.ReaderAt, stamp osfile.Stamp) bool {
	if stamp != b.Stamp && (stamp.Inode != b.Stamp.Inode || stamp.Size <= b.Stamp.Size) {
		return false
	}
	now, err := bookmarkAt(f, stamp, b.Offset)
	return err == nil && now.Sample == b.Sample
}
