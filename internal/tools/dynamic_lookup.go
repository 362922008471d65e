package tools

import (
	"strings"

	"stele-context/internal/graph/xref"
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
	name := strings.TrimSpace(pick.Symbol)
	last := xref.LastSegment(name)
	symbols, err := c.dynamicSymbols(func(s store.DynamicSymbol) bool {
		return s.Name == name || s.Name == last && s.Container != "" && qualifies(s.Container, name, last)
	})
	if err != nil {
		// The code's own answer is still worth having.
		c.notice("Dynamic symbols were not searched: %v.", err)
	}
	for _, s := range symbols {
		if s.Role == roleReference {
			found.dynamicRefs = append(found.dynamicRefs, s)
		} else if pick.DocumentPath == "" && pick.Line == 0 || s.Path == path && (pick.Line == 0 || pick.Line == s.Line) {
			found.dynamicDefs = append(found.dynamicDefs, s)
		}
	}
	if found.inCode, err = c.definitions(pick); found.dynamicDefs != nil {
		// The file need not define in its text what it defines at run time.
		return found, nil
	}
	return found, err
}

// qualifies reports whether name is its last segment inside container, whatever separates the two.
func qualifies(container, name, last string) bool {
	return strings.TrimRight(strings.TrimSuffix(name, last), ".:#->") == container
}

func dynamicDefinitionRow(s store.DynamicSymbol) DefinitionRow {
	row := DefinitionRow{
		Symbol: s.Name, Kind: s.Kind, Parent: s.Container, ChunkID: runtimeChunkID(s), DocumentPath: s.Path, LineNumber: s.Line, Dynamic: true,
	}
	if s.Line > 0 {
		row.Lines = LineRange(s.Line, s.Line)
	}
	return row
}

func dynamicUseRow(s store.DynamicSymbol) UseRow {
	row := UseRow{
		Kind: s.Kind, DocumentPath: s.Path, LineNumber: s.Line,
		UseDetail: &UseDetail{Symbol: s.Name, ChunkID: runtimeChunkID(s), Dynamic: true},
	}
	if s.Role == roleReference {
		row.Scope, row.Confidence = &s.Container, confidence(false)
	}
	return row
}
