package tools

import (
	"cmp"
	"slices"

	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
	"stele-context/internal/query/rank"
)

const (
	// blendedVectors is how many vector matches join a ranking. It is fixed, so that pages agree.
	blendedVectors = 50
	// notesPerRow bounds the found notes that one row carries.
	notesPerRow = 3
)

// A blendedRow is a chunk, or a stored text that is in no file, with what found it.
type blendedRow struct {
	// result is nil for a text in no file.
	result *rank.Result
	source string
	notes  []noteMatch
	// position orders the rows. Keyword results stand at 0, 1, 2 and so on.
	position  float64
	relevance float64
}

// A blend is one order for what keywords, stored texts and vectors found. The caller closes it.
type blend struct {
	*answer
	rows []*blendedRow
	// total also counts the rows that were not asked for.
	total        int
	recollection recollection
	// searched counts the files that the question covers.
	searched func() int
}

func (c *call) blend(q question, hybrid bool) (*blend, error) {
	wanted, err := c.wantedBy(q)
	if err != nil {
		return nil, err
	}
	b := &blend{recollection: c.recollect(newWordSet(q.query).sieve())}
	b.searched = func() (n int) {
		for f := range c.view.Under("") {
			if wanted(f) {
				n++
			}
		}
		return n
	}
	notes := c.noteMatches(b.recollection, q.query, wanted, q.pathPrefix != "" || q.kind != "all")
	var near []index.Chunk
	hasModel := !q.keywordsOnly && c.choice().Embedder != nil
	if hybrid || hasModel {
		if near, err = c.vectorMatches(q.query, c.view.Chunks); err != nil {
			return nil, err
		}
		near = slices.DeleteFunc(near, func(chunk index.Chunk) bool { return !wanted(chunk.File) })
		near = near[:min(len(near), blendedVectors)]
		if len(near) > 0 {
			c.notice("Keywords ranked these, blended with %d chunks that agents' stored vectors match.", len(near))
		} else if !hasModel {
			c.notice("There are no vectors that match, so keywords alone ranked these.")
		}
	}
	if len(notes)+len(near) > 0 {
		// Only the whole ranking tells which of those chunks the keywords found too.
		q.limit, q.foundElsewhere = rank.MaxResults, true
	}
	if b.answer, err = c.rank(q); err != nil {
		return nil, err
	}
	b.byVectors = b.byVectors || len(near) > 0
	b.rows = interleave(b.Results, notes, near)
	b.total = b.Total + len(b.rows) - len(b.Results)
	return b, nil
}

// interleave puts a vector match after each keyword result, and a stored text before every second.
// A chunk found twice keeps its best place.
func interleave(results []*rank.Result, notes []noteMatch, near []index.Chunk) (rows []*blendedRow) {
	ofChunk := map[index.ChunkID]*blendedRow{}
	for i, r := range results {
		row := &blendedRow{result: r, source: "bm25", position: float64(i), relevance: r.Relevance}
		if r.ByVector && !r.ByWords {
			row.source = "vector"
		}
		rows, ofChunk[r.Chunk.ID] = append(rows, row), row
	}
	lift := func(chunk index.Chunk, line int, position float64, source string) *blendedRow {
		row := ofChunk[chunk.ID]
		if row == nil {
			row = &blendedRow{result: &rank.Result{Chunk: chunk, Symbol: symbolAt(chunk, line)}, position: position}
			rows, ofChunk[chunk.ID] = append(rows, row), row
		}
		if position <= row.position {
			row.position, row.source = position, source
		}
		return row
	}
	for i, chunk := range near {
		lift(chunk, 0, float64(i)+0.75, "vector")
	}
	next := -0.5
	if len(results) > 0 && len(notes) > 0 && (results[0].Defines || results[0].Coverage > notes[0].share) {
		next = 0.5
	}
	for _, m := range notes {
		row := &blendedRow{position: next}
		if m.place.InChunk {
			row = lift(m.place.Chunk, m.place.Line, next, m.Source)
		} else {
			rows = append(rows, row)
		}
		if row.notes == nil {
			row.source, next = m.Source, next+2
		}
		if len(row.notes) < notesPerRow {
			row.notes = append(row.notes, m)
		}
	}
	slices.SortStableFunc(rows, func(a, b *blendedRow) int { return cmp.Compare(a.position, b.position) })

	// The three kinds of score share no scale, so a row that was put in takes that of the row above.
	above := 1.0
	for _, row := range rows {
		if row.position != float64(int(row.position)) {
			row.relevance = above
		}
		above = row.relevance
	}
	return rows
}

// symbolAt returns the chunk's definition at that line, or else its first.
func symbolAt(chunk index.Chunk, line int) lang.Symbol {
	symbols := chunk.Symbols()
	if len(symbols) == 0 {
		return lang.Symbol{}
	}
	return symbols[max(0, slices.IndexFunc(symbols, func(s lang.Symbol) bool { return s.Line == line }))]
}
