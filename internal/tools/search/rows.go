package search

import (
	"stele-context/internal/graph/refs"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
)

// A rowMaker turns the rows of a blend into those of search and query.
type rowMaker struct {
	c       *call.Call
	blend   *blend
	args    *RankArgs
	compact bool
	amend   func(row *SearchRow, text string)
	code    func() *refs.Project
}

func (m rowMaker) row(i int) (row SearchRow, err error) {
	found := m.blend.rows[i]
	row = SearchRow{Source: found.Source, RelevanceScore: call.Round(found.Relevance, 3)}
	for _, n := range found.Texts {
		note := m.blend.notes[n]
		if m.compact {
			note.Text = textfile.Clip(note.Text, call.PreviewBytes)
		}
		row.Notes = append(row.Notes, note.FoundNote)
	}
	if found.Result == nil {
		note := m.blend.notes[found.Texts[0]]
		row.ChunkID, row.DocumentPath, row.TokenCount = note.key, note.anchor.Path, textfile.Tokens(len(note.Text))
		if m.compact {
			row.ContentPreview = row.Notes[0].Text
			row.TokenEstimate = textfile.Tokens(len(row.ContentPreview))
		} else {
			row.Content = note.Text
		}
		return row, nil
	}

	r, query := found.Result, m.blend.query
	text, err := r.Text(m.blend.reader)
	if err != nil {
		return row, err
	}
	whole := query.Whole(text, r.Chunk.StartLine)
	row.ChunkID, row.DocumentPath, row.Page = r.Chunk.Key(), r.Chunk.File.Path(), r.Chunk.Page()
	row.Cell = r.Chunk.Cell()
	row.StartLine, row.EndLine, row.StartPos, row.EndPos = whole.First, whole.Last(), r.Chunk.Start, r.Chunk.End
	row.Symbol, row.AlsoIn, row.TokenCount = r.Symbol.QualifiedName(), copiesOf(r), textfile.Tokens(r.Chunk.End-r.Chunk.Start)
	row.Tier2Present = m.blend.catalog.IsEnriched(r.Chunk)
	if r.Defines {
		row.Source, row.Defines = "definition", []string{r.Symbol.Name}
	}
	if m.compact {
		preview := query.Focus(whole, r.Symbol.Line, call.PreviewBytes)
		row.ContentPreview, row.PreviewLine = preview.String(), preview.First
		row.TokenEstimate = textfile.Tokens(len(row.ContentPreview))
	} else {
		row.Content = whole.String()
	}
	if m.args.Explain {
		row.Explain = m.blend.explain(r)
	}
	if m.args.IncludeEdges {
		row.Edges, err = rowEdges(m.c, m.code(), r.Chunk)
	}
	m.amend(&row, whole.String())
	return row, err
}
