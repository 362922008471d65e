package search

import (
	"slices"

	"stele-context/internal/index"
	"stele-context/internal/memory/notes"
	"stele-context/internal/query/rank"
	"stele-context/internal/tools/call"
)

// A blend is one order for what keywords, stored texts and vectors found. The caller closes it.
type blend struct {
	*answer
	rows []*rank.BlendedRow
	// notes are what the rows' Texts refer to.
	notes []noteMatch
	// total also counts the rows that were not asked for.
	total   int
	catalog notes.Catalog
	// searched counts the files that the question covers.
	searched func() int
}

func blendedAnswer(c *call.Call, q question, hybrid bool) (*blend, error) {
	wanted, err := wantedBy(c, q)
	if err != nil {
		return nil, err
	}
	b := &blend{catalog: call.NoteCatalog(c)}
	b.searched = func() (n int) {
		for f := range c.View.Under("") {
			if wanted(f) {
				n++
			}
		}
		return n
	}
	matches := noteMatches(c, b.catalog, q.query, wanted, q.pathPrefix != "" || q.kind != "all")
	var near []index.Chunk
	hasModel := !q.keywordsOnly && c.Choice().Embedder != nil
	if hybrid || hasModel {
		if near, err = vectorMatches(c, q.query, c.View.Chunks); err != nil {
			return nil, err
		}
		near = slices.DeleteFunc(near, func(chunk index.Chunk) bool { return !wanted(chunk.File) })
		near = near[:min(len(near), rank.BlendedVectors)]
		if len(near) > 0 {
			c.Notice("Keywords ranked these, blended with %d chunks that agents' stored vectors match.", len(near))
		} else if !hasModel {
			c.Notice("There are no vectors that match, so keywords alone ranked these.")
		}
	}
	if len(matches)+len(near) > 0 {
		// Only the whole ranking tells which of those chunks the keywords found too.
		q.limit, q.foundElsewhere = rank.MaxResults, true
	}
	if b.answer, err = rankedAnswer(c, q); err != nil {
		return nil, err
	}
	b.byVectors = b.byVectors || len(near) > 0
	b.rows, b.notes = rank.Blend(b.Results, storedTextsOf(matches), near), matches
	b.total = b.Total + len(b.rows) - len(b.Results)
	return b, nil
}

func storedTextsOf(notes []noteMatch) []rank.StoredText {
	texts := make([]rank.StoredText, len(notes))
	for i, m := range notes {
		texts[i] = rank.StoredText{Source: m.Source, Coverage: m.share, Line: m.place.Line}
		if m.place.InChunk {
			texts[i].Chunk = &m.place.Chunk
		}
	}
	return texts
}
