package gitrepo

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
)

// An index file, as gitformat-index(5) defines it. Numbers are big-endian.
//
//	"DIRC", version, number of entries
//	entries:    40 bytes of stat data, hash, 16-bit flags, [16 more], path, NUL
//	extensions: 4-byte name, 32-bit size, data
//	hash of the above
//
// Versions 2 and 3 pad an entry to a multiple of 8 bytes. Version 4 instead
// starts a path with how many bytes to drop from the end of the one before.
type indexFile struct {
	paths   []string
	shared  string // of a split index: the hash that names its other half
	deleted []byte // of a split index: bitmap words marking shared entries that are gone
}

const (
	headerSize   = 12
	statSize     = 40
	extendedFlag = 0x4000

	// maxGrowth bounds what prefix compression may unpack to, per byte of file.
	maxGrowth = 64
)

var errDamaged = errors.New("damaged git index")

func parseIndex(data []byte, hashSize int) (*indexFile, error) {
	if len(data) < headerSize+hashSize || string(data[:4]) != "DIRC" {
		return nil, errDamaged
	}
	version, count := binary.BigEndian.Uint32(data[4:]), binary.BigEndian.Uint32(data[8:])
	if version < 2 || version > 4 {
		return nil, fmt.Errorf("git index version %d is not supported", version)
	}
	budget := int64(len(data)) * maxGrowth
	data = data[headerSize : len(data)-hashSize]
	file := &indexFile{}
	path := ""
	for range count {
		var ok bool
		path, data, ok = cutEntry(data, path, version, hashSize)
		if budget -= int64(len(path)); !ok || budget < 0 {
			return nil, errDamaged
		}
		file.paths = append(file.paths, path)
	}
	for len(data) > 0 {
		if len(data) < 8 || int64(binary.BigEndian.Uint32(data[4:])) > int64(len(data)-8) {
			return nil, errDamaged
		}
		end := 8 + int(binary.BigEndian.Uint32(data[4:]))
		if string(data[:4]) == "link" && !file.parseLink(data[8:end], hashSize) {
			return nil, errDamaged
		}
		data = data[end:]
	}
	return file, nil
}

func cutEntry(data []byte, previous string, version uint32, hashSize int) (path string, rest []byte, ok bool) {
	at := statSize + hashSize + 2
	if len(data) > at && binary.BigEndian.Uint16(data[at-2:])&extendedFlag != 0 {
		at += 2
	}
	if len(data) <= at {
		return "", nil, false
	}
	if version == 4 {
		drop, after, ok := cutVarint(data[at:], len(previous))
		if !ok {
			return "", nil, false
		}
		at = len(data) - len(after)
		path = previous[:len(previous)-drop]
	}
	n := bytes.IndexByte(data[at:], 0)
	end := at + n + 1
	if version < 4 {
		end = (end + 7) &^ 7
	}
	if n < 0 || end > len(data) {
		return "", nil, false
	}
	return path + string(data[at:at+n]), data[end:], true
}

// cutVarint reads a number of at most limit: seven bits a byte, high bits first, and each further byte adds one.
func cutVarint(data []byte, limit int) (n int, rest []byte, ok bool) {
	n = -1
	for i, b := range data {
		if n = (n+1)<<7 | int(b&0x7f); n < 0 || n > limit {
			break
		}
		if b&0x80 == 0 {
			return n, data[i+1:], true
		}
	}
	return 0, nil, false
}

// parseLink reads the split-index extension: a hash, then optionally the bitmap
// of deletions (bit count, word count, 64-bit words) and more that we do not need.
func (f *indexFile) parseLink(data []byte, hashSize int) bool {
	if len(data) < hashSize {
		return false
	}
	if hash := data[:hashSize]; len(bytes.Trim(hash, "\x00")) > 0 {
		f.shared = hex.EncodeToString(hash)
	}
	if data = data[hashSize:]; len(data) < 8 {
		return len(data) == 0
	}
	size := int64(binary.BigEndian.Uint32(data[4:])) * 8
	if size > int64(len(data)-8) {
		return false
	}
	f.deleted = data[8 : 8+size]
	return true
}

// clearMarked empties the paths whose bit is set in an EWAH bitmap. A marker
// word holds, from its low end: a bit, 32 bits that count whole words of that
// bit, and 31 that count the literal words following the marker.
func clearMarked(paths []string, words []byte) {
	literals := uint64(0)
	for ; len(words) >= 8 && len(paths) > 0; words = words[8:] {
		word := binary.BigEndian.Uint64(words)
		if literals == 0 {
			n := min(uint64(uint32(word>>1))*64, uint64(len(paths)))
			if word&1 != 0 {
				clear(paths[:n])
			}
			paths, literals = paths[n:], word>>33
			continue
		}
		n := min(64, len(paths))
		for i := range n {
			if word>>i&1 != 0 {
				paths[i] = ""
			}
		}
		paths = paths[n:]
		literals--
	}
}
