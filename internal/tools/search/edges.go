package search

import (
	"slices"

	"stele-context/internal/graph/refs"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
	"stele-context/internal/tools/call"
)

// A row lists up to maxRowEdges edges each way, and seeks the users of its first edgeSymbols definitions.
const maxRowEdges, edgeSymbols = 8, 4

// RowEdges are the resolved links between a search row and other chunks.
type RowEdges struct {
	DependsOn    []RowEdge `json:"depends_on"`
	DependedOnBy []RowEdge `json:"depended_on_by"`
	Omitted      int       `json:"omitted,omitempty"`
}

// A RowEdge is the other end of a link. Symbol is the name that is used.
type RowEdge struct {
	ChunkID      string `json:"chunk_id"`
	Symbol       string `json:"symbol"`
	DocumentPath string `json:"document_path"`
	Line         int    `json:"line"`
}

func rowEdges(c *call.Call, code *refs.Project, chunk index.Chunk) (*RowEdges, error) {
	edges := &RowEdges{DependsOn: []RowEdge{}, DependedOnBy: []RowEdge{}}
	add := func(list *[]RowEdge, f index.File, line int, symbol string) {
		if len(*list) == maxRowEdges {
			edges.Omitted++
			return
		}
		*list = append(*list, RowEdge{f.ChunkAt(line).Key(), symbol, f.Path(), line})
	}
	uses, err := code.Uses(c.Ctx, []refs.Reading{{File: chunk.File, First: chunk.StartLine, Last: chunk.EndLine}})
	if err != nil {
		return nil, err
	}
	for _, use := range uses[0] {
		add(&edges.DependsOn, use.File, use.Line, use.QualifiedName())
	}

	var defs []resolve.Definition
	for i, s := range chunk.File.Outline().Symbols {
		if chunk.StartLine <= s.Line && s.Line <= chunk.EndLine && len(defs) < edgeSymbols {
			defs = append(defs, resolve.Definition{File: chunk.File, Index: i, Symbol: s})
		}
	}
	for _, d := range defs {
		usage, err := code.References(c.Ctx, refs.Query{Targets: []resolve.Definition{d}, Callers: true, EveryLine: true})
		if err != nil {
			return nil, err
		}
		seen := map[index.ChunkID]bool{chunk.ID: true}
		for _, ref := range slices.DeleteFunc(usage.References, func(r refs.Reference) bool { return !r.Resolved }) {
			if user := ref.File.ChunkAt(ref.Line).ID; !seen[user] {
				seen[user] = true
				add(&edges.DependedOnBy, ref.File, ref.Line, d.QualifiedName())
			}
		}
	}
	return edges, nil
}
