// Package search ranks the chunks of a view for a question.
//
// It narrows in three steps: postings score every chunk that has a query word; names and paths
// score a shortlist; and the text of the best few is read to see how close the words stand.
package search

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/lang"
)

const (
	// The shortlist has at least minShortlist chunks, and the best readAhead of them are read.
	minShortlist = 120
	readAhead    = 24
	// perFile bounds one file's part of the shortlist, as long as other files match.
	perFile = 8
)

// A Result is one ranked chunk.
type Result struct {
	Chunk index.Chunk
	// Symbol is the definition that best matches the query, if the chunk has one.
	Symbol lang.Symbol
	// Relevance is 1 for the first result and falls towards 0.
	Relevance float64
	// Defines says that Symbol has a name which the query spells out.
	Defines bool

	features Features
	score    float64
	// earlier counts the better results from the same file.
	earlier int
	text    string
}

// Explain lists what the result's score is the sum of.
func (r *Result) Explain() []Reason {
	var reasons []Reason
	for i, value := range r.features {
		if value != 0 {
			reasons = append(reasons, Reason{weights[i].name, math.Round(float64(value)*1000) / 1000, weights[i].value})
		}
	}
	if r.earlier > 0 {
		reasons = append(reasons, Reason{"same_file", float64(r.earlier), -sameFile})
	}
	return reasons
}

// Text returns the chunk's text.
func (r *Result) Text(reader *index.TextReader) (text string, err error) {
	if r.text == "" {
		r.text, err = reader.ChunkText(r.Chunk)
	}
	return r.text, err
}

// Options narrow a search.
type Options struct {
	// Limit is how many results are wanted.
	Limit int
	// Wanted picks the files to search.
	Wanted func(index.File) bool
	// DefinitionsFirst favours the definitions of names that the query spells out.
	DefinitionsFirst bool
}

// A Ranking is the answer to a query.
type Ranking struct {
	// Results has the best first. It may be longer than was asked for.
	Results []Result
	// Matches counts the chunks that hold any of the query's words.
	Matches int
}

// Rank returns the best chunks for a query.
func Rank(v *index.View, reader *index.TextReader, q *Query, o Options) (Ranking, error) {
	if !o.DefinitionsFirst {
		q.identifiers, q.symbol = nil, ""
	}
	g := gather(v, q, o.Wanted)
	defer g.release()
	bestChunk := g.scoreFiles()
	size := max(minShortlist, 2*o.Limit)
	list := g.shortlist(size, perFile, bestChunk)
	if len(list) < o.Limit {
		list = g.shortlist(size, size, bestChunk)
	}

	m := newMatcher(q)
	results := make([]Result, len(list))
	for i, c := range list {
		r := &results[i]
		r.Chunk, r.features = v.Chunk(c.match.id), c.file.features
		r.features[chunkText] = c.match.bm25 / bestChunk
		r.features[isFunction] = flag(c.match.kind.Callable())
		m.scorePath(r)
		m.scoreSymbols(r)
		r.score = r.features.score()
	}
	diversify(results)
	for i := range results[:min(len(results), readAhead)] {
		if r := &results[i]; len(q.sequence) > 1 && r.Chunk.End-r.Chunk.Start <= maxReadBytes {
			text, err := r.Text(reader)
			if err != nil {
				return Ranking{}, err
			}
			r.features[proximity] = m.proximity([]byte(text))
			r.score = r.features.score()
		}
	}
	diversify(results)

	ranking := Ranking{Results: results}
	for i := range g.chunks {
		if g.files[g.chunks[i].file].wanted {
			ranking.Matches++
		}
	}
	return ranking, nil
}

// maxReadBytes keeps a one-line bundle from being read only to be ranked last.
const maxReadBytes = 64 << 10

func (m *matcher) scorePath(r *Result) {
	name := r.Chunk.File.Path()
	stem := index.Stem(path.Base(name))
	_, r.features[fileNameShare] = m.name(stem)
	r.features[depth] = float32(strings.Count(name, "/"))
	r.features[exactFileName] = flag(m.query.symbol != "" && r.features[fileNameShare] == 1)
}

// scoreSymbols picks the definition in the chunk whose name fits the query best.
func (m *matcher) scoreSymbols(r *Result) {
	q, best := m.query, math.Inf(-1)
	base := r.features
	symbols := r.Chunk.Symbols()
	for _, s := range symbols {
		x := base
		exact := s.Name == q.symbol && !r.Chunk.Inside
		if s.Parent != symbols[0].Parent && !exact {
			continue
		}
		set, share := m.name(s.Name)
		if r.Chunk.Inside {
			share *= looseShare
		}
		x[nameShare] = share
		x[firstWordInName] = flag(len(q.sequence) > 0 && set&(1<<q.sequence[0]) != 0)
		if exact {
			x[exactDefinition] = 1 + flag(q.owner != "" && s.Owner == q.owner) - looseShare*flag(s.Prototype)
			x[exactType] = flag((s.Kind.IsType() || s.Kind == lang.Module) && !s.Prototype)
		}
		if score := x.score(); score > best {
			best, r.features, r.Symbol = score, x, s
			r.Defines = !r.Chunk.Inside && slices.Contains(q.identifiers, s.Name)
		}
	}
}

// diversify sorts results so that one file does not crowd out the others, and sets Relevance.
func diversify(results []Result) {
	byValue := func(value func(*Result) float64) {
		slices.SortFunc(results, func(a, b Result) int {
			if order := cmp.Compare(value(&b), value(&a)); order != 0 {
				return order
			}
			return cmp.Or(index.ByPath(a.Chunk.File, b.Chunk.File), cmp.Compare(a.Chunk.ID, b.Chunk.ID))
		})
	}
	byValue(func(r *Result) float64 { return r.score })
	seen := make(map[index.FileID]int)
	for i := range results {
		r := &results[i]
		r.earlier = seen[r.Chunk.File.ID]
		seen[r.Chunk.File.ID]++
	}
	final := func(r *Result) float64 { return r.score - sameFile*float64(r.earlier) }
	byValue(final)
	if len(results) > sameFileRanks {
		slices.SortStableFunc(results[sameFileRanks:], func(a, b Result) int {
			return cmp.Compare(min(a.earlier, 1), min(b.earlier, 1))
		})
	}
	ceiling := 1.0
	for i := range results {
		ceiling = min(ceiling, math.Exp((final(&results[i])-final(&results[0]))/temperature))
		results[i].Relevance = ceiling
	}
}
