package search

import (
	"math"
	"slices"
	"sync"

	"stele-context/internal/index"
	"stele-context/internal/lang"
	"stele-context/internal/terms"
)

// A tally sums one concept's occurrences in a chunk or file, and then the concepts' BM25 scores.
// Counts are integers, so that the order of segments cannot change a result.
type tally struct {
	count int32
	bm25  float32
}

type chunkMatch struct {
	tally
	id     index.ChunkID
	file   int32 // position in gathering.files
	length uint16
	kind   lang.Kind
	// inName has the concepts in the names that the chunk defines.
	inName conceptSet
}

type fileMatch struct {
	tally
	file   index.File
	wanted bool
	// best has the scores of its best three chunks.
	best                        [3]float32
	inName, inFolder, inComment conceptSet
	definesIdentifier           bool
	features                    Features
	score                       float64
}

// A gathering is everything that the postings say about a query.
type gathering struct {
	view   *index.View
	query  *Query
	wanted func(index.File) bool
	chunks []chunkMatch
	files  []fileMatch
	// chunkAt and fileAt give the position plus one in those lists, by id.
	chunkAt, fileAt []int32

	postings                    []index.Posting
	touchedChunks, touchedFiles []int32
}

// gatherings keeps the tables, which are as long as the index, from one query to the next.
var gatherings = sync.Pool{New: func() any { return new(gathering) }}

func gather(v *index.View, q *Query, wanted func(index.File) bool) *gathering {
	g := gatherings.Get().(*gathering)
	g.view, g.query, g.wanted = v, q, wanted
	g.chunkAt = slices.Grow(g.chunkAt[:0], v.ChunkIDs)[:v.ChunkIDs]
	g.fileAt = slices.Grow(g.fileAt[:0], v.FileIDs)[:v.FileIDs]
	for i := range q.concepts {
		g.addText(&q.concepts[i])
		g.addPaths(&q.concepts[i])
	}
	for _, name := range q.identifiers {
		v.FilesWithWord(string(terms.AppendFold(nil, []byte(name))), func(id index.FileID, hit index.Hit) {
			if hit&index.InName != 0 {
				g.files[g.file(id)].definesIdentifier = true
			}
		})
	}
	return g
}

func (g *gathering) release() {
	for i := range g.chunks {
		g.chunkAt[g.chunks[i].id] = 0
	}
	clear(g.fileAt)
	clear(g.files)
	g.chunks, g.files, g.view, g.query, g.wanted = g.chunks[:0], g.files[:0], nil, nil, nil
	gatherings.Put(g)
}

// otherForms lists the spellings of a concept that are split, joined or cut short.
func (c *concept) otherForms() []string {
	if c.isCompound() {
		return []string{c.term[1:]}
	}
	forms := []string{string(terms.CompoundMark) + c.term}
	for n := minPrefix; n < len(c.term) && c.term[n] < 0x80; n++ {
		forms = append(forms, c.term[:n])
	}
	return forms
}

// mayGoOn reports whether longer terms that start with the concept count for it.
func (c *concept) mayGoOn() bool {
	return !c.isCompound() && (len(c.term) >= minPrefix || c.term[0] >= 0x80)
}

// looseTerms lists the terms of text that count for a concept, but less than its own.
func looseTerms(v *index.View, c *concept) []string {
	loose := c.otherForms()
	if c.mayGoOn() {
		v.TermsWithPrefix(c.term, func(term []byte) {
			if len(term) > len(c.term) {
				loose = append(loose, string(term))
			}
		})
	}
	slices.Sort(loose)
	return slices.Compact(loose)
}

func (g *gathering) file(id index.FileID) int32 {
	if g.fileAt[id] == 0 {
		f := g.view.File(id)
		g.files = append(g.files, fileMatch{file: f, wanted: g.wanted(f)})
		g.fileAt[id] = int32(len(g.files))
	}
	return g.fileAt[id] - 1
}

func (g *gathering) addText(c *concept) {
	g.touchedChunks, g.touchedFiles = g.touchedChunks[:0], g.touchedFiles[:0]
	g.addTerm(c.term, c.covers, 2)
	chunksWith, filesWith := len(g.touchedChunks), len(g.touchedFiles)
	for _, term := range looseTerms(g.view, c) {
		g.addTerm(term, c.covers, 2*looseShare)
	}
	// Rarity is that of the term itself, unless related spellings are far more common.
	chunksWith, filesWith = max(chunksWith, len(g.touchedChunks)/2), max(filesWith, len(g.touchedFiles)/2)
	c.idf, c.found = idf(chunksWith, g.view.Chunks), len(g.touchedChunks) > 0

	perChunk := float64(g.view.Chunks) / float64(max(1, g.view.Length))
	for _, i := range g.touchedChunks {
		m := &g.chunks[i]
		m.settle(c.weight*c.idf, float64(m.length)*perChunk)
	}
	fileIDF, perFile := idf(filesWith, g.view.Files), float64(g.view.Files)/float64(max(1, g.view.Length))
	for _, i := range g.touchedFiles {
		f := &g.files[i]
		f.settle(c.weight*fileIDF, float64(f.file.Length())*perFile)
	}
}

// addTerm counts one spelling of a concept. Its worth is in halves.
func (g *gathering) addTerm(term string, covers conceptSet, halves int32) {
	g.postings = g.view.AppendPostings(g.postings[:0], term)
	for _, p := range g.postings {
		if g.chunkAt[p.Chunk] == 0 {
			g.chunks = append(g.chunks, chunkMatch{id: p.Chunk, file: g.file(p.File), length: p.Length, kind: p.Kind})
			g.chunkAt[p.Chunk] = int32(len(g.chunks))
		}
		at := g.chunkAt[p.Chunk] - 1
		m := &g.chunks[at]
		f := &g.files[m.file]
		count := unit * int32(p.Hit.Count())
		if p.Hit&index.InName != 0 {
			count += nameExtra
			m.inName |= covers
		} else if p.Hit&index.InSignature != 0 {
			count += signatureExtra
		}
		if p.Hit&index.InComment != 0 && (p.Kind == 0 || p.Kind.IsType() || p.Kind == lang.Module) {
			f.inComment |= covers
		}
		if m.count == 0 {
			g.touchedChunks = append(g.touchedChunks, at)
		}
		if f.count == 0 {
			g.touchedFiles = append(g.touchedFiles, m.file)
		}
		m.count += count * halves
		f.count += count * halves
	}
}

func (g *gathering) addPaths(c *concept) {
	add := func(id index.FileID, hit index.Hit) {
		f := &g.files[g.file(id)]
		if hit&index.InName != 0 {
			f.inName |= c.covers
		}
		if hit&index.InFolder != 0 {
			f.inFolder |= c.covers
		}
	}
	g.view.PathsWith(c.term, !c.mayGoOn(), add)
	for _, form := range c.otherForms() {
		g.view.PathsWith(form, true, add)
	}
}

func idf(with, all int) float64 {
	return math.Log(1 + (float64(all-with)+0.5)/(float64(with)+0.5))
}

// settle turns the open concept's count into score, given the length relative to the average.
func (t *tally) settle(idf, length float64) {
	tf := float64(t.count) / (2 * unit)
	t.bm25 += float32(idf * tf * (k1 + 1) / (tf + k1*(1-b+b*length)))
	t.count = 0
}
