package tools

import (
	"strings"

	"stele-context/internal/graph/xref"
	"stele-context/internal/memory/dynamic"
	"stele-context/internal/memory/store"
)

// A symbolLookup is what a pick leaves, in the code and among the dynamic symbols.
type symbolLookup struct {
	inCode                   []xref.Definition
	dynamicDefs, dynamicRefs []store.DynamicSymbol
}

func (c *call) lookUpSymbol(pick symbolPick) (found symbolLookup, err error) {
	path, err := c.rel(pick.DocumentPath)
	if err != nil {
		return found, err
	}
	var defs []store.DynamicSymbol
	err = c.recall(func(tx *store.Tx) error {
		defs, found.dynamicRefs = dynamic.Find(tx, strings.TrimSpace(pick.Symbol))
		return nil
	})
	if err != nil {
		// The code's own answer is still worth having.
		c.notice("Dynamic symbols were not searched: %v.", err)
	}
	for _, s := range defs {
		if pick.DocumentPath == "" && pick.Line == 0 || s.Path == path && (pick.Line == 0 || pick.Line == s.Line) {
			found.dynamicDefs = append(found.dynamicDefs, s)
		}
	}
	if found.inCode, err = c.definitions(pick); found.dynamicDefs != nil {
		// The file need not define in its text what it defines at run time.
		return found, nil
	}
	return found, err
}

func dynamicDefinitionRow(s store.DynamicSymbol) DefinitionRow {
	row := DefinitionRow{
		Symbol: s.Name, Kind: s.Kind, Parent: s.Container, ChunkID: dynamic.ChunkID(s), DocumentPath: s.Path, LineNumber: s.Line, Dynamic: true,
	}
	if s.Line > 0 {
		row.Lines = LineRange(s.Line, s.Line)
	}
	return row
}

func dynamicUseRow(s store.DynamicSymbol) UseRow {
	row := UseRow{
		Kind: s.Kind, DocumentPath: s.Path, LineNumber: s.Line,
		UseDetail: &UseDetail{Symbol: s.Name, ChunkID: dynamic.ChunkID(s), Dynamic: true},
	}
	if s.Role == dynamic.Reference {
		row.Scope, row.Confidence = &s.Container, confidence(false)
	}
	return row
}
