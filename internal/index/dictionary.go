package index

import (
	"bytes"
	"encoding/binary"
	"sort"

	"stele-context/internal/text/textfile"
)

// A dictionary maps sorted keys to postings, in three sections:
//
//	blocks    for every 16th key, its first eight bytes and its offsets in the next two sections
//	keys      a newline, then each key and a newline, so that one bytes.Index finds any part of any key
//	postings  for each key, a varint size and its postings
//
// Nobody looks for parts of terms. There a key starts with a byte that says how much of the key before
// it to repeat, plus sharedBase, and the first of a block repeats nothing.
type dictionary struct {
	seg   *Segment
	first int
}

const (
	dictionarySections = 3
	blockKeys          = 16
	keyEnd             = '\n'
	// sharedBase keeps a count from being taken for keyEnd.
	sharedBase = keyEnd + 1
	maxShared  = 255 - sharedBase
	longestKey = 512
)

// Offsets in a block's record.
const (
	blockHead     = 0  // 8 bytes, padded with zeros
	blockKeysAt   = 8  // uint32
	blockPostings = 12 // uint32
	blockRecord   = 16
)

// A keyCursor stands on one key of a dictionary.
type keyCursor struct {
	dictionary
	// key is nil past the last, and valid until the cursor moves.
	key                        []byte
	keyAt, nextKeyAt           int
	postingsAt, nextPostingsAt int
	spelled                    []byte
}

// moveTo reads the key at those offsets, which is the first of a block or follows the current one.
func (c *keyCursor) moveTo(keyAt, postingsAt int) {
	rest := c.seg.read(c.first+1, keyAt, min(longestKey, c.seg.size(c.first+1)-keyAt))
	if len(rest) == 0 {
		c.key = nil
		return
	}
	end := bytes.IndexByte(rest, keyEnd)
	must(end >= 0)
	c.key = rest[:end]
	c.keyAt, c.nextKeyAt = keyAt, keyAt+len(c.key)+1
	if c.first == termsSection {
		must(end > 0 && c.key[0] >= sharedBase && int(c.key[0]-sharedBase) <= len(c.spelled))
		c.spelled = append(c.spelled[:c.key[0]-sharedBase], c.key[1:]...)
		c.key = c.spelled
	}
	size, width := binary.Uvarint(c.seg.read(c.first+2, postingsAt, min(binary.MaxVarintLen32, c.seg.size(c.first+2)-postingsAt)))
	must(width > 0)
	c.postingsAt, c.nextPostingsAt = postingsAt+width, postingsAt+width+int(size)
}

func (c *keyCursor) advance() { c.moveTo(c.nextKeyAt, c.nextPostingsAt) }

func (c *keyCursor) postings() postingList {
	docs, common := c.seg.fileCount(), commonInFiles
	if c.first == termsSection {
		docs, common = c.seg.chunkCount(), commonInChunks
	}
	return postingList{data: c.seg.read(c.first+2, c.postingsAt, c.nextPostingsAt-c.postingsAt), docs: docs, common: common}
}

// start puts the cursor on the first key of the last block for which after is false, or of the first block.
func (c *keyCursor) start(after func(block []byte) bool) {
	blocks := c.seg.section(c.first)
	if len(blocks) > 0 {
		n := sort.Search(len(blocks)/blockRecord, func(n int) bool { return after(blocks[n*blockRecord:]) })
		c.enter(blocks[max(0, n-1)*blockRecord:])
	}
}

func (c *keyCursor) enter(block []byte) { c.moveTo(u32(block, blockKeysAt), u32(block, blockPostings)) }

// withPrefix visits the keys that start with prefix, or only the key equal to it.
func (d dictionary) withPrefix(prefix string, whole bool, visit func(*keyCursor)) {
	var padded [8]byte
	copy(padded[:], prefix)
	head, c := binary.BigEndian.Uint64(padded[:]), &keyCursor{dictionary: d}
	c.start(func(block []byte) bool {
		if theirs := binary.BigEndian.Uint64(block[blockHead:]); theirs != head {
			return theirs > head
		}
		c.enter(block)
		return string(c.key) > prefix
	})
	for c.key != nil && string(c.key) < prefix {
		c.advance()
	}
	for ; c.key != nil && len(c.key) >= len(prefix) && string(c.key[:len(prefix)]) == prefix; c.advance() {
		if !whole || len(c.key) == len(prefix) {
			visit(c)
		}
		if whole {
			return
		}
	}
}

// containing visits the words that hold part, or only those that end with it.
func (d dictionary) containing(part string, atEnd bool, visit func(*keyCursor)) {
	if atEnd {
		part += string(keyEnd)
	}
	needle, bits := textfile.NewNeedle([]byte(part)), trigramBits(part)
	filters, c := d.seg.section(trigramsSection), &keyCursor{dictionary: d}
	for page := range len(filters) / filterBytes {
		if !hasBits(filters[page*filterBytes:], bits) {
			continue
		}
		end := min((page+1)*pageBytes+len(part), d.seg.size(d.first+1))
		for from := max(page*pageBytes, c.nextKeyAt); from < end; from = c.nextKeyAt {
			i := needle.Index(d.seg.read(d.first+1, from, end-from))
			if i < 0 {
				break
			}
			if c.seek(from + i); c.key == nil {
				return
			}
			visit(c)
		}
	}
}

// seek moves forward to the key that holds an offset.
func (c *keyCursor) seek(offset int) {
	// Blocks that led back to earlier keys or postings would make a search quadratic.
	visited := c.nextPostingsAt
	c.start(func(block []byte) bool { return u32(block, blockKeysAt) > offset })
	for passed := 0; c.key != nil && c.nextKeyAt <= offset; passed++ {
		must(passed < blockKeys)
		c.advance()
	}
	must(c.key == nil || c.postingsAt >= visited)
}
