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
	// key is nil past the last.
	key []byte
}

func (d dictionary) cursor(keyAt, postingsAt int) keyCursor {
	const longestKey = 512
	c := keyCursor{dictionary: d, keyAt: keyAt, postingsAt: postingsAt}
	if rest := d.seg.read(d.first+1, keyAt, min(longestKey, d.seg.size(d.first+1)-keyAt)); len(rest) > 0 {
		c.key = rest[:bytes.IndexByte(rest, keyEnd)]
	}
	return c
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
	*c = c.cursor(c.keyAt+len(c.key)+1, at+size)
}

// seek returns a cursor on the first key for which reached, which must not turn false again, is true.
func (d dictionary) seek(reached func(key []byte, keyAt int) bool) keyCursor {
	blocks := d.seg.section(d.first)
	if len(blocks) == 0 {
		return keyCursor{}
	}
	block := func(n int) keyCursor { return d.cursor(u32(blocks, n*blockRecord), u32(blocks, n*blockRecord+4)) }
	after := sort.Search(len(blocks)/blockRecord, func(n int) bool {
		c := block(n)
		return reached(c.key, c.keyAt)
	})
	c := block(max(0, after-1))
	for c.key != nil && !reached(c.key, c.keyAt) {
		c.advance()
	}
	return c
}

// withPrefix visits the keys that start with prefix, or only the key equal to it.
func (d dictionary) withPrefix(prefix string, whole bool, visit func(keyCursor)) {
	c := d.seek(func(key []byte, _ int) bool { return string(key) >= prefix })
	for ; c.key != nil && len(c.key) >= len(prefix) && string(c.key[:len(prefix)]) == prefix; c.advance() {
		if !whole || len(c.key) == len(prefix) {
			visit(c)
		}
		if whole {
			return
		}
	}
}

// containing visits the keys that hold part, or only those that end with it.
func (d dictionary) containing(part string, atEnd bool, visit func(keyCursor)) {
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
		c := d.seek(func(_ []byte, keyAt int) bool { return keyAt >= start })
		visit(c)
		from = start + len(c.key)
	}
}
