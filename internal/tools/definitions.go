package tools

import (
	"strings"

	"stele-context/internal/graph/xref"
	"stele-context/internal/text/textfile"
)

var findDefinitionTool = declare(Tool{
	Name: "find_definition", Group: "symbols", Mode: Lite, ReadOnly: true,
	Description: "Where an exact name, or Type.method, is defined: path, line and signature. Unlike grep it skips uses.",
	Example:     "find-definition Client.send",
}, findDefinition)

var rebuildSymbolsTool = declare(Tool{
	Name: "rebuild_symbols", Group: "symbols", Mode: Standard, ownView: true,
	Description: "Read every file's symbols again. Rarely needed: they keep themselves current.",
	Example:     "rebuild-symbols",
}, rebuildSymbols)

const (
	previewLines       = 6
	defaultDefinitions = 10
)

type findDefinitionArgs struct {
	symbolPick
	Full   bool `json:"full" is:"limit" help:"Give each definition's source, and every definition unless limit is set."`
	Limit  int  `json:"limit" is:"limit" help:"How many definitions; 10 unless set."`
	Offset int  `json:"offset" help:"Definitions to skip."`
}

// Definitions is the result of find_definition.
type Definitions struct {
	Symbol      string          `json:"symbol"`
	Definitions []DefinitionRow `json:"definitions"`
	Count       int             `json:"count"`
	SymbolIndex SymbolIndex     `json:"symbol_index"`
	Guidance    *string         `json:"guidance"`
	Omitted     int             `json:"omitted,omitempty"`
}

// A DefinitionRow is one definition. It has Content, or else Signature and Preview.
type DefinitionRow struct {
	Symbol       string `json:"symbol"`
	Kind         string `json:"kind"`
	Parent       string `json:"parent,omitempty"`
	ChunkID      string `json:"chunk_id"`
	DocumentPath string `json:"document_path"`
	LineNumber   int    `json:"line_number"`
	Lines        string `json:"lines"`
	Signature    string `json:"signature,omitempty"`
	Preview      string `json:"preview,omitempty"`
	Content      string `json:"content,omitempty"`
	TokenCount   int    `json:"token_count"`
	Dynamic      bool   `json:"dynamic"`
	// These are set when one scope of a file defines the name several times. All but the last are shadowed.
	DefinitionIndex int  `json:"definition_index,omitempty"`
	Shadowed        bool `json:"shadowed,omitempty"`
	ShadowCount     int  `json:"shadow_count,omitempty"`
}

func findDefinition(c *call, args *findDefinitionArgs) (Definitions, error) {
	found, err := c.lookUpSymbol(args.symbolPick)
	if err != nil {
		return Definitions{}, err
	}
	defs := found.inCode
	result := Definitions{Symbol: args.Symbol, Count: len(defs) + len(found.dynamicDefs), SymbolIndex: c.symbolIndex()}
	if result.Count == 0 {
		result.Guidance = new(c.notDefined(args.Symbol))
	}
	limit := args.Limit
	if limit == 0 && !args.Full && !c.request.CommandLine {
		limit = defaultDefinitions
	}
	reader := c.newLineReader()
	defer reader.close()
	// Stele's command always gives the source.
	withSource := args.Full || c.request.CommandLine
	result.Definitions, err = page(c, "definitions", result.Count, args.Offset, limit, func(i int) (DefinitionRow, error) {
		if i >= len(defs) {
			return dynamicDefinitionRow(found.dynamicDefs[i-len(defs)]), nil
		}
		row, err := c.definitionRow(reader, defs[i], withSource)
		row.countRepeats(defs, i)
		return row, err
	})
	result.Omitted = result.Count - len(result.Definitions)
	return result, err
}

func (c *call) definitionRow(reader *lineReader, d xref.Definition, withSource bool) (row DefinitionRow, err error) {
	chunk := d.File.ChunkAt(d.Line)
	row = DefinitionRow{
		Symbol: d.Name, Kind: d.Kind.String(), Parent: d.Owner, ChunkID: chunk.Key(), DocumentPath: d.File.Path(),
		LineNumber: d.Line, Lines: LineRange(d.Start, d.End), TokenCount: textfile.Tokens(chunk.End - chunk.Start),
	}
	if row.Signature, err = reader.signature(d); err != nil {
		return row, err
	}
	if withSource {
		lines, err := reader.read(d.File, d.Start, d.End)
		row.Content = textfile.Clip(strings.Join(lines, "\n"), c.maxBytes()/2)
		return row, err
	}
	lines, err := reader.read(d.File, d.Line, min(d.End, d.Line+previewLines-1))
	row.Preview = textfile.Clip(strings.Join(lines, "\n"), previewBytes)
	return row, err
}

// countRepeats describes defs[i] among the others of its scope, which are its neighbours.
func (row *DefinitionRow) countRepeats(defs []xref.Definition, i int) {
	d := defs[i]
	repeats := func(j int) bool {
		return j >= 0 && j < len(defs) && defs[j].File == d.File && defs[j].Parent == d.Parent && defs[j].Owner == d.Owner
	}
	first, last := i, i
	for repeats(first - 1) {
		first--
	}
	for repeats(last + 1) {
		last++
	}
	if first < last {
		row.DefinitionIndex, row.Shadowed, row.ShadowCount = i-first+1, i < last, last-first+1
	}
}

// RebuiltSymbols is the result of rebuild_symbols. Edges is null, as none are stored.
type RebuiltSymbols struct {
	Documents int  `json:"documents"`
	Symbols   int  `json:"symbols"`
	Edges     *int `json:"edges"`
}

func rebuildSymbols(c *call, _ *struct{}) (result RebuiltSymbols, err error) {
	c.workspace.Discard()
	err = c.read(func() error {
		result = RebuiltSymbols{Documents: c.view.Files, Symbols: c.view.Symbols}
		return nil
	})
	return result, err
}
