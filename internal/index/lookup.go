package index

import (
	"stele-context/internal/extract"
	"stele-context/internal/lang"
	"stele-context/internal/terms"
)

// A Posting is one chunk that holds a term.
type Posting struct {
	Chunk ChunkID
	File  FileID
	// Length is how many terms the chunk has.
	Length uint16
	Kind   lang.Kind
	Marks  extract.Marks
	Hit    Hit
}

// Anywhere is the set of fields that every hit is in.
const Anywhere Hit = 0xff

// AppendPostings appends the live chunks that hold a term in one of the fields.
func (v *View) AppendPostings(dst []Posting, term string, fields Hit) []Posting {
	for i := range v.parts {
		p := &v.parts[i]
		dictionary{p.Segment, termsSection}.withPrefix(term, true, func(c keyCursor) {
			ranks := p.section(ranksSection)
			for list := c.postings(); list.next(); {
				if list.hit&fields == 0 {
					continue
				}
				rank := ranks[list.doc*rankRecord:][:rankRecord]
				if file := u32(rank, rankFile); !p.isDead(file) {
					dst = append(dst, Posting{
						Chunk: ChunkID(p.chunkBase + list.doc), File: FileID(p.fileBase + file),
						Length: le.Uint16(rank[rankLength:]), Kind: lang.Kind(rank[rankKind]), Marks: extract.Marks(rank[rankMarks]),
						Hit: list.hit,
					})
				}
			}
		})
	}
	return dst
}

// HasTerm reports whether a live chunk holds a term.
func (v *View) HasTerm(term string) (has bool) {
	for i := range v.parts {
		p := &v.parts[i]
		dictionary{p.Segment, termsSection}.withPrefix(term, true, func(c keyCursor) {
			for list := c.postings(); !has && list.next(); {
				has = !p.isDead(u32(p.read(ranksSection, list.doc*rankRecord, rankRecord), rankFile))
			}
		})
	}
	return has
}

// TermsWithPrefix visits the terms of text that start with prefix. A term may come more than once,
// and may be one that only replaced files had. Its bytes are valid only during the call.
func (v *View) TermsWithPrefix(prefix string, visit func(term []byte)) {
	for i := range v.parts {
		dictionary{v.parts[i].Segment, termsSection}.withPrefix(prefix, false, func(c keyCursor) { visit(c.key) })
	}
}

// eachFile visits the live files in the postings of a dictionary of files.
func (p *part) eachFile(c keyCursor, visit func(FileID, Hit)) {
	for list := c.postings(); list.next(); {
		if !p.isDead(list.doc) {
			visit(FileID(p.fileBase+list.doc), list.hit)
		}
	}
}

func (v *View) filesWith(section int, key string, whole bool, visit func(FileID, Hit)) {
	for i := range v.parts {
		p := &v.parts[i]
		dictionary{p.Segment, section}.withPrefix(key, whole, func(c keyCursor) { p.eachFile(c, visit) })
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
		dictionary{p.Segment, wordsSection}.withPrefix(word, true, func(c keyCursor) {
			for list := c.postings(); list.next(); {
				if !p.isDead(list.doc) {
					n++
				}
			}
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
		words, visit := dictionary{p.Segment, wordsSection}, func(c keyCursor) { p.eachFile(c, mark) }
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
