package index

import (
	"encoding/binary"
	"math/bits"
)

// A Hit says how often and where a document holds a term.
type Hit uint8

// The fields of a chunk. A path has two: InName for the file's own name, and InFolder.
const (
	InName Hit = 0x20 << iota
	InSignature
	InComment
	InFolder = InComment
	// InBase is for whole words: the file names a type with it that something extends or implements.
	InBase = InSignature

	maxCount = 0x1f
)

// Count returns how often the term occurs, up to 31.
func (h Hit) Count() int { return int(h & maxCount) }

// A posting is a varint of the gap from the previous document, shifted left by two. The low bits
// pick one of the three most common hits, or say that the hit follows as a byte.
type commonHits [rareHit]Hit

var commonInChunks, commonInFiles = &commonHits{1, 2, 1 | InComment}, &commonHits{1, 1 | InName, 1 | InFolder}

const rareHit = 3

func (c *commonHits) code(hit Hit) uint32 {
	for code, common := range c {
		if hit == common {
			return uint32(code)
		}
	}
	return rareHit
}

func (c *commonHits) postingSize(gap uint32, hit Hit) uint32 {
	size := uint32(bits.Len32(gap<<2|1)+6) / 7
	if c.code(hit) == rareHit {
		size++
	}
	return size
}

func (c *commonHits) putPosting(dst []byte, gap uint32, hit Hit) uint32 {
	code := c.code(hit)
	n := binary.PutUvarint(dst, uint64(gap<<2|code))
	if code == rareHit {
		dst[n] = byte(hit)
		n++
	}
	return uint32(n)
}

// A postingList reads the documents of one key in rising order.
type postingList struct {
	data   []byte
	common *commonHits
	// docs is how many documents the segment has.
	docs int
	at   int
	doc  int
	hit  Hit
}

// len counts the postings without adding up their gaps.
func (p postingList) len() (n int) {
	for at := 0; at < len(p.data); at, n = at+1, n+1 {
		rare := uint32(p.data[at]&3) == rareHit
		for at < len(p.data) && p.data[at] >= 0x80 {
			at++
		}
		if rare {
			at++
		}
	}
	must(n <= p.docs)
	return n
}

func (p *postingList) byte() byte {
	must(uint(p.at) < uint(len(p.data)))
	b := p.data[p.at]
	p.at++
	return b
}

func (p *postingList) next() bool {
	if p.at == len(p.data) {
		return false
	}
	value, first := int(p.data[p.at]), p.at == 0
	if p.at++; value >= 0x80 {
		rest, width := binary.Uvarint(p.data[p.at:])
		must(width > 0)
		value, p.at = value&0x7f|int(uint32(rest))<<7, p.at+width
	}
	p.doc += value >> 2
	must(p.doc < p.docs && (value>>2 > 0 || first))
	if code := uint32(value & 3); code != rareHit {
		p.hit = p.common[code]
	} else {
		p.hit = Hit(p.byte())
	}
	return true
}
