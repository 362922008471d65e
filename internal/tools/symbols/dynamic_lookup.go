package symbols

import (
	"strings"

	"stele-context/internal/graph/resolve"
	"stele-context/internal/memory/dynamic"
	"stele-context/internal/memory/store"
	"stele-context/internal/tools/call"
)

// A symbolLookup is what a pick leaves, in the code and among the dynamic symbols.
type symbolLookup struct {
	inCode                   []resolve.Definition
	dynamicDefs, dynamicRefs []store.DynamicSymbol
}

func lookUpSymbol(c *call.Call, pick Pick) (found symbolLookup, err error) {
	path, err := c.Rel(pick.DocumentPath)
	if err != nil {
		return found, err
	}
	var defs []store.DynamicSymbol
	err = c.Recall(func(tx *store.Tx) error {
		defs, found.dynamicRefs = dynamic.Find(tx, strings.TrimSpace(pick.Symbol))
		return nil
	})
	if err != nil {
		// The code's own answer is still worth having.
		c.Notice("Dynamic symbols were not searched: %v.", err)
	}
	for _, s := range defs {
		if pick.DocumentPath == "" && pick.Line == 0 || s.Path == path && (pick.Line == 0 || pick.Line == s.Line) {
			found.dynamicDefs = append(found.dynamicDefs, s)
		}
	}
	if found.inCode, err = Picked(c, pick); found.dynamicDefs != nil {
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
		row.Lines = call.LineRange(s.Line, s.Line)
	}
	return row
}

func dynamicUseRow(s store.DynamicSymbol) UseRow {
	row := UseRow{
		Kind: s.Kind, DocumentPath: s.Path, LineNumber: s.Line,
		UseDetail: &UseDetail{Symbol: s.Name, ChunkID: dynamic.ChunkID(s), Dynamic: true},
	}
	if s.Role == dynamic.Reference {
		row.Scope, row.Confidence = &s.Container, Confidence(false)
	}
	return row
}
