package index

import (
	"slices"

	"stele-context/internal/extract"
	"stele-context/internal/extract/lang"
	"stele-context/internal/text/terms"
)

// A Posting is one chunk that holds a term.
type Posting struct {
	Chunk ChunkID
	File  FileID
	Hit   Hit
}

// A Rank is what scoring needs to know of every candidate.
type Rank struct {
	// Length is how many terms the chunk has.
	Length uint16
	Kind   lang.Kind
	Marks  extract.Marks
}

// Rank describes one of the file's chunks.
func (f File) Rank(id ChunkID) Rank {
	rank := f.part.read(ranksSection, (int(id)-f.part.chunkBase)*rankRecord, rankRecord)
	return Rank{le.Uint16(rank[rankLength:]), lang.Kind(rank[rankKind]), extract.Marks(rank[rankMarks])}
}

// Anywhere is the set of fields that every hit is in.
const Anywhere Hit = 0xff

// AppendPostings appends the live chunks that hold a term in one of the fields.
func (v *View) AppendPostings(dst []Posting, term string, fields Hit) []Posting {
	for i := range v.parts {
		p := &v.parts[i]
		dictionary{p.Segment, termsSection}.withPrefix(term, true, func(c *keyCursor) { dst = p.appendPostings(dst, c, fields) })
	}
	return dst
}

// AppendLongerPostings does the same for each term that starts with prefix and goes on. The bytes
// given to fields are valid only during that call.
func (v *View) AppendLongerPostings(dst []Posting, prefix string, fields func(term []byte) Hit) []Posting {
	for i := range v.parts {
		p := &v.parts[i]
		dictionary{p.Segment, termsSection}.withPrefix(prefix, false, func(c *keyCursor) {
			if len(c.key) > len(prefix) {
				dst = p.appendPostings(dst, c, fields(c.key))
			}
		})
	}
	return dst
}

func (p *part) appendPostings(dst []Posting, c *keyCursor, fields Hit) []Posting {
	list := c.postings()
	dst = slices.Grow(dst, len(list.data))
	// Chunks below end lie in file.
	file, end, live := -1, 0, false
	for list.next() {
		if list.hit&fields == 0 {
			continue
		}
		if list.doc >= end {
			file = p.fileAfter(file, list.doc)
			end, live = int(p.chunkEnds[file]), !p.isDead(file)
		}
		if live {
			dst = append(dst, Posting{ChunkID(p.chunkBase + list.doc), FileID(p.fileBase + file), list.hit})
		}
	}
	return dst
}

// fileAfter returns the later file that holds a chunk. The table of ends fits the processor's cache,
// which the chunks' own records do not.
func (s *Segment) fileAfter(file, chunk int) int {
	file++
	for step := 64; step > 0; step >>= 3 {
		for file+step <= len(s.chunkEnds) && int(s.chunkEnds[file+step-1]) <= chunk {
			file += step
		}
	}
	must(file < len(s.chunkEnds))
	return file
}

// HasTerm reports whether a live chunk holds a term.
func (v *View) HasTerm(term string) (has bool) {
	for i := range v.parts {
		p := &v.parts[i]
		dictionary{p.Segment, termsSection}.withPrefix(term, true, func(c *keyCursor) {
			for list := c.postings(); !has && list.next(); {
				has = !p.isDead(p.chunk(list.doc).File.n)
			}
		})
	}
	return has
}

// eachFile visits the live files in the postings of a dictionary of files.
func (p *part) eachFile(c *keyCursor, visit func(FileID, Hit)) {
	for list := c.postings(); list.next(); {
		if !p.isDead(list.doc) {
			visit(FileID(p.fileBase+list.doc), list.hit)
		}
	}
}

func (v *View) filesWith(section int, key string, whole bool, visit func(FileID, Hit)) {
	for i := range v.parts {
		p := &v.parts[i]
		dictionary{p.Segment, section}.withPrefix(key, whole, func(c *keyCursor) { p.eachFile(c, visit) })
	}
}

// PathsWith visits the files whose path holds a term or, unless whole, a term that starts with it.
func (v *View) PathsWith(term string, whole bool, visit func(FileID, Hit)) {
	v.filesWith(namesSection, term, whole, visit)
}

// FilesWithWord visits the files that hold a case-folded word. The hit has InName when the word is
// in the name of something that the file defines.
func (v *View) FilesWithWord(word string, visit func(FileID, Hit)) {
	v.filesWith(wordsSection, word, true, visit)
}

// CountFilesWithWord returns how many files hold a case-folded word.
func (v *View) CountFilesWithWord(word string) (n int) {
	for i := range v.parts {
		p := &v.parts[i]
		dictionary{p.Segment, wordsSection}.withPrefix(word, true, func(c *keyCursor) {
			if p.dead == nil {
				n += c.postings().len()
				return
			}
			p.eachFile(c, func(FileID, Hit) { n++ })
		})
	}
	return n
}

// FilesWithPiece returns, by FileID, whether a file may hold the piece. It never misses one.
func (v *View) FilesWithPiece(piece terms.Piece) []bool {
	found := make([]bool, v.FileIDs)
	mark := func(id FileID, _ Hit) { found[id] = true }
	for i := range v.parts {
		p := &v.parts[i]
		words, visit := dictionary{p.Segment, wordsSection}, func(c *keyCursor) { p.eachFile(c, mark) }
		if piece.OpenStart {
			words.containing(piece.Text, !piece.OpenEnd, visit)
		} else {
			words.withPrefix(piece.Text, !piece.OpenEnd, visit)
		}
		if piece.FitsWindows() {
			continue
		}
		for f := range p.fileCount() {
			if p.flags(f)&flagLongWord != 0 && !p.isDead(f) {
				found[p.fileBase+f] = true
			}
		}
	}
	return found
}
