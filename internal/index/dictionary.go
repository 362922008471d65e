package index

import (
	"bytes"
	"encoding/binary"
	"sort"

	"stele-context/internal/textfile"
)

// A dictionary maps sorted keys to postings, in three sections:
//
//	blocks    for every 16th key, its offsets in the next two sections
//	keys      a newline, then each key and a newline, so that one bytes.Index finds any part of any key
//	postings  for each key, a varint size and its postings
type dictionary struct {
	seg   *Segment
	first int
}

const (
	dictionarySections = 3
	blockKeys          = 16
	blockRecord        = 8
	keyEnd             = '\n'
)

// A keyCursor stands on one key of a dictionary.
type keyCursor struct {
	dictionary
	keyAt, postingsAt int
}

func (d dictionary) blocks() int { return d.seg.size(d.first) / blockRecord }

func (d dictionary) block(n int) keyCursor {
	record := d.seg.read(d.first, n*blockRecord, blockRecord)
	return keyCursor{d, u32(record, 0), u32(record, 4)}
}

// key returns nil past the last key.
func (c *keyCursor) key() []byte {
	const longestKey = 512
	rest := c.seg.read(c.first+1, c.keyAt, min(longestKey, c.seg.size(c.first+1)-c.keyAt))
	if len(rest) == 0 {
		return nil
	}
	return rest[:bytes.IndexByte(rest, keyEnd)]
}

func (c *keyCursor) postingsRange() (at, size int) {
	head := c.seg.read(c.first+2, c.postingsAt, min(binary.MaxVarintLen32, c.seg.size(c.first+2)-c.postingsAt))
	n, width := binary.Uvarint(head)
	return c.postingsAt + width, int(n)
}

func (c *keyCursor) postings() postingList {
	at, size := c.postingsRange()
	return postingList{data: c.seg.read(c.first+2, at, size)}
}

func (c *keyCursor) advance() {
	at, size := c.postingsRange()
	c.keyAt += len(c.key()) + 1
	c.postingsAt = at + size
}

// seek returns a cursor on the first key for which reached, which must not turn false again, is true.
func (d dictionary) seek(reached func(*keyCursor) bool) keyCursor {
	c := keyCursor{dictionary: d, keyAt: 1}
	after := sort.Search(d.blocks(), func(n int) bool {
		c = d.block(n)
		return reached(&c)
	})
	if d.blocks() > 0 {
		c = d.block(max(0, after-1))
	}
	for c.key() != nil && !reached(&c) {
		c.advance()
	}
	return c
}

// withPrefix visits the keys that start with prefix, or only the key equal to it.
func (d dictionary) withPrefix(prefix string, whole bool, visit func(*keyCursor)) {
	c := d.seek(func(c *keyCursor) bool { return string(c.key()) >= prefix })
	for ; c.key() != nil && bytes.HasPrefix(c.key(), []byte(prefix)); c.advance() {
		if whole && len(c.key()) > len(prefix) {
			return
		}
		visit(&c)
	}
}

// containing visits the keys that hold part, or only those that end with it.
func (d dictionary) containing(part string, atEnd bool, visit func(*keyCursor)) {
	if atEnd {
		part += string(keyEnd)
	}
	needle := textfile.NewNeedle([]byte(part))
	keys := d.seg.section(d.first + 1)
	for from := 0; ; {
		i := needle.Index(keys[from:])
		if i < 0 {
			return
		}
		start := bytes.LastIndexByte(keys[:from+i], keyEnd) + 1
		c := d.seek(func(c *keyCursor) bool { return c.keyAt >= start })
		visit(&c)
		from = start + len(c.key())
	}
}
