package search

import (
	"cmp"
	"slices"

	"stele-context/internal/extract"
	"stele-context/internal/index"
	"stele-context/internal/lang"
)

// A candidate is a chunk that may become a result.
type candidate struct {
	match *chunkMatch
	file  *fileMatch
	score float64
}

// byScore puts the best first. Ties go by path and line, so that answers do not depend on history.
func byScore(a, b candidate) int {
	switch {
	case a.score != b.score:
		return cmp.Compare(b.score, a.score)
	case a.file != b.file:
		return index.ByPath(a.file.file, b.file.file)
	}
	return cmp.Compare(a.match.id, b.match.id)
}

// scoreFiles sets the features that the postings give for each file, and returns the best chunk score.
func (g *gathering) scoreFiles() (bestChunk float32) {
	for i := range g.chunks {
		m := &g.chunks[i]
		if f := &g.files[m.file]; f.wanted && m.bm25 > f.best[2] {
			f.best[2] = m.bm25
			for j := 2; j > 0 && f.best[j] > f.best[j-1]; j-- {
				f.best[j], f.best[j-1] = f.best[j-1], f.best[j]
			}
		}
	}
	const tiny = 1e-9
	bestChunk = tiny
	var bestFile, bestThree float32 = tiny, tiny
	for i := range g.files {
		f := &g.files[i]
		if !f.wanted {
			continue
		}
		if f.best[0] == 0 && f.inName != 0 && f.file.Chunks() > 0 {
			// Only its name matches, so its opening stands for it.
			first := f.file.Chunk(0)
			g.chunks = append(g.chunks, chunkMatch{id: first.ID, file: int32(i), kind: first.Kind})
		}
		bestChunk, bestFile = max(bestChunk, f.best[0]), max(bestFile, f.bm25)
		bestThree = max(bestThree, f.best[0]+f.best[1]+f.best[2])
	}
	q, aside := g.query, g.query.sideTraits()
	wantsDocs := q.mentions("doc", "document", "readm", "guid", "tutori", "changelog")
	for i := range g.files {
		f := &g.files[i]
		if !f.wanted {
			continue
		}
		x := &f.features
		x[fileText] = f.bm25 / bestFile
		x[fileBestChunks] = (f.best[0] + f.best[1] + f.best[2]) / bestThree
		x[queryInFileName], x[queryInFolder] = q.share(f.inName), q.share(f.inFolder)
		x[queryInFileComment] = q.share(f.inComment)
		x[definesIdentifier] = flag(f.definesIdentifier)
		x[sideFile] = flag(f.file.Traits()&aside != 0) + flag(f.file.Traits()&extract.Minified != 0)
		class := f.file.Language().Class
		x[notCode] = flag(class != lang.Code)
		if class == lang.Docs && wantsDocs {
			x[notCode] = -1
		}
		f.score = x.score()
	}
	return bestChunk
}

// sideTraits returns the sorts of file that are beside the point, unless the query asks for them.
func (q *Query) sideTraits() extract.Traits {
	aside := extract.Generated | extract.Vendored | extract.Minified
	if !q.mentions("test", "spec", "fixtur", "mock") {
		aside |= extract.Test
	}
	if !q.mentions("exampl", "sampl", "demo", "benchmark") {
		aside |= extract.Example
	}
	if !q.mentions("compat", "legaci", "deprec") {
		aside |= extract.Legacy
	}
	return aside
}

func flag(on bool) float32 {
	if on {
		return 1
	}
	return 0
}

// shortlist returns the n most promising chunks by what the postings say, few from any one file.
func (g *gathering) shortlist(n, perFile int, bestChunk float32) []candidate {
	var list []candidate
	var worst *candidate
	taken := make(map[*fileMatch]int)
	prune := func() {
		slices.SortFunc(list, byScore)
		clear(taken)
		list = slices.DeleteFunc(list, func(c candidate) bool {
			taken[c.file]++
			return taken[c.file] > perFile
		})
		if len(list) >= n {
			list = list[:n]
			worst = new(list[n-1])
		}
	}
	for i := range g.chunks {
		m := &g.chunks[i]
		f := &g.files[m.file]
		if !f.wanted {
			continue
		}
		c := candidate{m, f, f.score + weights[chunkText].value*float64(m.bm25/bestChunk)}
		if m.kind.Callable() {
			c.score += weights[isFunction].value
		}
		if m.inName != 0 {
			share := g.query.share(m.inName)
			c.score += weights[nameShare].value * float64(share)
			if share == 1 && g.query.symbol != "" && f.definesIdentifier {
				c.score += weights[exactDefinition].value + weights[exactType].value*float64(flag(m.kind.IsType()))
			}
		}
		if worst == nil || byScore(c, *worst) < 0 {
			if list = append(list, c); len(list) >= 2*n {
				prune()
			}
		}
	}
	prune()
	return list
}
