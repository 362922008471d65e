package tools

import (
	"fmt"
	"slices"
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/spell"
	"stele-context/internal/terms"
	"stele-context/internal/textfile"
	"stele-context/internal/xref"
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
	maxNameBytes       = 1000
	signatureBytes     = 200
	previewLines       = 6
	defaultDefinitions = 10
)

// A symbolPick names a symbol, and perhaps which of its namesakes is meant.
type symbolPick struct {
	Symbol       string `json:"symbol" is:"required" help:"A name, perhaps qualified, as in Client.send."`
	DocumentPath string `json:"document_path" alias:"document" help:"The file of the definition meant, among namesakes."`
	Line         int    `json:"line" help:"A line of that definition, if the file has several."`
}

// definitions returns the definitions that a pick leaves.
func (c *call) definitions(pick symbolPick) ([]xref.Definition, error) {
	if strings.TrimSpace(pick.Symbol) == "" || len(pick.Symbol) > maxNameBytes {
		return nil, usageError(fmt.Sprintf("A name must have 1 to %d bytes.", maxNameBytes), "code_search takes a description.")
	}
	if pick.DocumentPath == "" {
		if pick.Line > 0 {
			return nil, usageError("A line needs its file.", "Name the file too.")
		}
		return xref.Definitions(c.view.View, pick.Symbol), nil
	}
	f, err := c.file(pick.DocumentPath)
	if err != nil {
		return nil, err
	}
	defs := xref.DefinitionsIn([]index.File{f}, pick.Symbol)
	if len(defs) == 0 {
		var names []string
		for _, s := range f.Outline().Symbols {
			names = append(names, s.Name, qualified(s))
		}
		return nil, &Error{
			Message: fmt.Sprintf("%s does not define %q.%s", f.Path(), pick.Symbol, didYouMean(pick.Symbol, names)),
			Hint:    "Name the file of the definition, not of a use; find_definition lists them.",
		}
	}
	if pick.Line == 0 {
		return defs, nil
	}
	for _, holds := range []func(xref.Definition) bool{
		func(d xref.Definition) bool { return d.Line == pick.Line },
		func(d xref.Definition) bool { return d.Start <= pick.Line && pick.Line <= d.End },
	} {
		if i := slices.IndexFunc(defs, holds); i >= 0 {
			return defs[i : i+1], nil
		}
	}
	return nil, &Error{Message: fmt.Sprintf("%s defines %q at line %d, not %d.", f.Path(), pick.Symbol, defs[0].Line, pick.Line)}
}

// notDefined says that a name has no definition, and what may have been meant.
func (c *call) notDefined(name string) string {
	text := fmt.Sprintf("No indexed file defines %q.", name)
	last := xref.LastSegment(name)
	if defs := xref.Definitions(c.view.View, last); len(defs) > 0 {
		return text + fmt.Sprintf(" Did you mean %q?", qualified(defs[0].Symbol))
	}
	var names []string
	c.view.FilesWithWord(string(terms.AppendFold(nil, []byte(last))), func(id index.FileID, hit index.Hit) {
		if hit&index.InName != 0 && len(names) < 5000 {
			for _, s := range c.view.File(id).Outline().Symbols {
				names = append(names, s.Name)
			}
		}
	})
	if slices.Sort(names); spell.Nearest(last, names) != "" {
		return text + didYouMean(last, names)
	}
	return text + " It may come from a library or a macro, or be a local variable. code_search finds code by description."
}

// A lineReader gives the lines of indexed files, keeping the last file that it read.
type lineReader struct {
	reader *index.TextReader
	file   index.File
	lines  []string
	first  int
}

func (c *call) newLineReader() *lineReader {
	return &lineReader{reader: index.NewTextReader(c.view.Project)}
}

func (r *lineReader) close() { r.reader.Close() }

// read returns the lines from first to last, reading only the chunks that hold them.
func (r *lineReader) read(f index.File, first, last int) ([]string, error) {
	if r.file != f || first < r.first || last >= r.first+len(r.lines) {
		var text strings.Builder
		from := f.ChunkAt(first)
		for n := from.Number(); n <= f.ChunkAt(last).Number(); n++ {
			part, err := r.reader.ChunkText(f.Chunk(n))
			if err != nil {
				return nil, err
			}
			text.WriteString(part)
		}
		r.file, r.first = f, from.StartLine
		r.lines = strings.Split(strings.TrimSuffix(text.String(), "\n"), "\n")
	}
	return r.lines[first-r.first : min(len(r.lines), last-r.first+1)], nil
}

// signature returns a definition's heading as one line.
func (r *lineReader) signature(d xref.Definition) (string, error) {
	const maxLines = 20
	lines, err := r.read(d.File, max(d.Head, d.Line-maxLines), min(d.HeadEnd, d.Line+maxLines))
	text := strings.Join(strings.Fields(textfile.Clip(strings.Join(lines, " "), 8*signatureBytes)), " ")
	return textfile.Clip(strings.TrimRight(text, " {"), signatureBytes), err
}

// SymbolIndex says how much the symbol tools have to go on.
type SymbolIndex struct {
	Status           string `json:"status"`
	IndexedDocuments int    `json:"indexed_documents"`
	SymbolRowCount   int    `json:"symbol_row_count"`
	// EdgeCount is null: references are found when asked for, not stored.
	EdgeCount *int `json:"edge_count"`
}

func (c *call) symbolIndex() SymbolIndex {
	return SymbolIndex{Status: readiness(c.view.Symbols), IndexedDocuments: c.view.Files, SymbolRowCount: c.view.Symbols}
}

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
