package clones

import (
	"hash/maphash"
	"slices"

	"stele-context/internal/extract"
	"stele-context/internal/index"
	"stele-context/internal/text/terms"
)

// shingles are the distinct word triples of a text, as sorted hashes.
type shingles []int

var seed = maphash.MakeSeed()

// shinglesOf passes over the same words that a signature does.
func shinglesOf(text []byte) (set shingles) {
	var triple [3]uint64
	words := 0
	for _, word := range terms.Words(text) {
		if len(word) > terms.MaxWord || terms.IsLongNumber(word) {
			continue
		}
		triple = [3]uint64{triple[1], triple[2], maphash.Bytes(seed, word)}
		if words++; words >= len(triple) {
			set = append(set, int(maphash.Comparable(seed, triple)))
		}
	}
	slices.Sort(set)
	return slices.Compact(set)
}

func jaccard(a, b shingles) float64 {
	shared := 0
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			shared, i, j = shared+1, i+1, j+1
		}
	}
	return float64(shared) / float64(max(1, len(a)+len(b)-shared))
}

// A comparer measures the exact similarity of chunks, reading each once. After a failure it reads no more.
type comparer struct {
	reader *index.TextReader
	known  map[index.ChunkID]shingles
	// whole holds the files that cannot be read a chunk at a time, such as those with CRLF.
	whole map[index.FileID][]byte
	err   error
}

func newComparer(reader *index.TextReader) *comparer {
	return &comparer{reader: reader, known: map[index.ChunkID]shingles{}, whole: map[index.FileID][]byte{}}
}

func (c *comparer) similarity(a, b index.Chunk) float64 {
	return jaccard(c.shingles(a), c.shingles(b))
}

func (c *comparer) shingles(chunk index.Chunk) shingles {
	set, ok := c.known[chunk.ID]
	if !ok && c.err == nil {
		var text []byte
		text, c.err = c.text(chunk)
		set = shinglesOf(text)
		c.known[chunk.ID] = set
	}
	return set
}

func (c *comparer) text(chunk index.Chunk) ([]byte, error) {
	f := chunk.File
	if f.Traits()&(extract.Verbatim|extract.Derived) != 0 {
		text, err := c.reader.ChunkText(chunk)
		return []byte(text), err
	}
	if c.whole[f.ID] == nil {
		text, err := c.reader.Text(f)
		if err != nil {
			return nil, err
		}
		c.whole[f.ID] = slices.Clone(text)
	}
	return c.whole[f.ID][chunk.Start:chunk.End], nil
}
