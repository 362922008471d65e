package symbols

import (
	"strings"

	"stele-context/internal/graph/resolve"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
)

var FindDefinitionTool = call.Declare(call.Tool{
	Name: "find_definition", Group: "symbols", Mode: call.Lite, ReadOnly: true,
	AlsoIn: []call.Mode{call.Focus}, InWorktrees: true,
	Description: "Where an exact name, or Type.method, is defined: path, line and signature. Unlike grep it skips uses.",
	Example:     "find-definition Client.send",
	Text:        render.As(printDefinitions),
}, findDefinition)

var RebuildSymbolsTool = call.Declare(call.Tool{
	Name: "rebuild_symbols", Group: "symbols", Mode: call.Standard, Additive: true, Idempotent: true, OwnView: true,
	BatchName:   "rebuild_symbol_graph",
	Description: "Read every file's symbols again. Rarely needed: they keep themselves current.",
	Example:     "rebuild-symbols",
}, rebuildSymbols)

const (
	previewLines       = 6
	defaultDefinitions = 10
)

type findDefinitionArgs struct {
	Pick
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

func findDefinition(c *call.Call, args *findDefinitionArgs) (Definitions, error) {
	found, err := lookUpSymbol(c, args.Pick)
	if err != nil {
		return Definitions{}, err
	}
	defs := found.inCode
	result := Definitions{Symbol: args.Symbol, Count: len(defs) + len(found.dynamicDefs), SymbolIndex: symbolIndex(c)}
	if result.Count == 0 {
		result.Guidance = new(NotDefined(c, args.Symbol))
	}
	limit := args.Limit
	if limit == 0 && !args.Full {
		limit = c.Cap(defaultDefinitions)
	}
	reader := newLineReader(c)
	defer reader.close()
	// Stele's command always gives the source.
	withSource := args.Full || c.Request.Policy.AsCommand
	result.Definitions, err = call.Page(c, "definitions", result.Count, args.Offset, limit, func(i int) (DefinitionRow, error) {
		if i >= len(defs) {
			return dynamicDefinitionRow(found.dynamicDefs[i-len(defs)]), nil
		}
		row, err := definitionRow(c, reader, defs[i], withSource)
		row.countRepeats(defs, i)
		return row, err
	})
	result.Omitted = result.Count - len(result.Definitions)
	return result, err
}

func definitionRow(c *call.Call, reader *lineReader, d resolve.Definition, withSource bool) (row DefinitionRow, err error) {
	chunk := d.File.ChunkAt(d.Line)
	row = DefinitionRow{
		Symbol: d.Name, Kind: d.Kind.String(), Parent: d.Owner, ChunkID: chunk.Key(), DocumentPath: d.File.Path(),
		LineNumber: d.Line, Lines: call.LineRange(d.Start, d.End), TokenCount: textfile.Tokens(chunk.End - chunk.Start),
	}
	if row.Signature, err = reader.signature(d); err != nil {
		return row, err
	}
	if withSource {
		lines, err := reader.read(d.File, d.Start, d.End)
		row.Content = textfile.Clip(strings.Join(lines, "\n"), c.MaxBytes()/2)
		return row, err
	}
	lines, err := reader.read(d.File, d.Line, min(d.End, d.Line+previewLines-1))
	row.Preview = textfile.Clip(strings.Join(lines, "\n"), call.PreviewBytes)
	return row, err
}

// countRepeats describes defs[i] among the others of its scope, which are its neighbours.
func (row *DefinitionRow) countRepeats(defs []resolve.Definition, i int) {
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

func rebuildSymbols(c *call.Call, _ *struct{}) (result RebuiltSymbols, err error) {
	c.Workspace.Discard()
	err = c.Read(func() error {
		result = RebuiltSymbols{Documents: c.View.Files, Symbols: c.View.Symbols}
		return nil
	})
	return result, err
}
