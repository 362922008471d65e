package rank

import (
	"cmp"
	"slices"

	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
)

const (
	// BlendedVectors is how many matches of stored vectors join a ranking. It is fixed, so that pages agree.
	BlendedVectors = 50
	// textsPerRow bounds the stored texts that one row carries.
	textsPerRow = 3
)

// A StoredText is a note or summary that matches the query.
type StoredText struct {
	// Source is the kind of text.
	Source string
	// Coverage is how much of the query it holds, from 0 to 1.
	Coverage float64
	// Chunk and Line are the code that it is about. Chunk is nil for a text in no file.
	Chunk *index.Chunk
	Line  int
}

// A BlendedRow is a chunk, or a stored text that is in no file, with what found it.
type BlendedRow struct {
	// Result is nil for a text in no file.
	Result *Result
	// Source is bm25, vector or that of a stored text.
	Source string
	// Texts are indexes into the stored texts that Blend was given.
	Texts     []int
	Relevance float64

	slot slot
}

// A slot orders blended rows: at each rank stands the ranked result, then a stored text, then a
// vector match. Rank -1 is above the first result.
type slot struct {
	rank int
	kind slotKind
}

type slotKind int

const (
	resultSlot slotKind = iota
	textSlot
	vectorSlot
)

func (s slot) compare(other slot) int {
	return cmp.Or(cmp.Compare(s.rank, other.rank), cmp.Compare(s.kind, other.kind))
}

// Blend puts a vector match after each result, and a stored text before every second. A chunk
// found twice keeps its best place. Each list has its best first.
func Blend(results []*Result, texts []StoredText, near []index.Chunk) (rows []*BlendedRow) {
	ofChunk := map[index.ChunkID]*BlendedRow{}
	for i, r := range results {
		row := &BlendedRow{Result: r, Source: "bm25", Relevance: r.Relevance, slot: slot{i, resultSlot}}
		if r.ByVector && !r.ByWords {
			row.Source = "vector"
		}
		rows, ofChunk[r.Chunk.ID] = append(rows, row), row
	}
	lift := func(chunk index.Chunk, line int, to slot, source string) *BlendedRow {
		row := ofChunk[chunk.ID]
		if row == nil {
			row = &BlendedRow{Result: &Result{Chunk: chunk, Symbol: symbolAt(chunk, line)}, slot: to}
			rows, ofChunk[chunk.ID] = append(rows, row), row
		}
		if to.compare(row.slot) <= 0 {
			row.slot, row.Source = to, source
		}
		return row
	}
	for i, chunk := range near {
		lift(chunk, 0, slot{i, vectorSlot}, "vector")
	}
	next := slot{-1, textSlot}
	if len(results) > 0 && len(texts) > 0 && (results[0].Defines || results[0].Coverage > texts[0].Coverage) {
		next.rank = 0
	}
	for i, text := range texts {
		row := &BlendedRow{slot: next}
		if text.Chunk != nil {
			row = lift(*text.Chunk, text.Line, next, text.Source)
		} else {
			rows = append(rows, row)
		}
		if row.Texts == nil {
			row.Source = text.Source
			next.rank += 2
		}
		if len(row.Texts) < textsPerRow {
			row.Texts = append(row.Texts, i)
		}
	}
	slices.SortStableFunc(rows, func(a, b *BlendedRow) int { return a.slot.compare(b.slot) })

	// The three kinds of score share no scale, so a row that was put in takes that of the row above.
	above := 1.0
	for _, row := range rows {
		if row.slot.kind != resultSlot {
			row.Relevance = above
		}
		above = row.Relevance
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
