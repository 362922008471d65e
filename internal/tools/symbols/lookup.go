// Package symbols has the tools that find definitions, their source and their references.
package symbols

import (
	"fmt"
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
	"stele-context/internal/text/spell"
	"stele-context/internal/text/terms"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
)

// A Pick names a symbol, and perhaps which of its namesakes is meant.
type Pick struct {
	Symbol       string `json:"symbol" is:"required" help:"A name, perhaps qualified, as in Client.send."`
	DocumentPath string `json:"document_path" alias:"document" help:"The file of the definition meant, among namesakes."`
	Line         int    `json:"line" help:"A line of that definition, if the file has several."`
}

// Picked returns the definitions that a pick leaves.
func Picked(c *call.Call, pick Pick) ([]resolve.Definition, error) {
	if strings.TrimSpace(pick.Symbol) == "" || len(pick.Symbol) > call.MaxNameBytes {
		return nil, call.UsageError(fmt.Sprintf("A name must have 1 to %d bytes.", call.MaxNameBytes), "code_search takes a description.")
	}
	if pick.DocumentPath == "" {
		if pick.Line > 0 {
			return nil, call.UsageError("A line needs its file.", "Name the file too.")
		}
		return c.Code().Lookup(pick.Symbol), nil
	}
	f, err := c.File(pick.DocumentPath)
	if err != nil {
		return nil, err
	}
	defs := resolve.DefinitionsIn([]index.File{f}, pick.Symbol)
	if len(defs) == 0 {
		var names []string
		for _, s := range f.Outline().Symbols {
			names = append(names, s.Name, s.QualifiedName())
		}
		return nil, &call.Error{
			Message: fmt.Sprintf("%s does not define %q.%s", f.Path(), pick.Symbol, call.DidYouMean(pick.Symbol, names)),
			Hint:    "Name the file of the definition, not of a use; find_definition lists them.",
		}
	}
	if pick.Line == 0 {
		return defs, nil
	}
	for _, holds := range []func(resolve.Definition) bool{
		func(d resolve.Definition) bool { return d.Line == pick.Line },
		func(d resolve.Definition) bool { return d.Start <= pick.Line && pick.Line <= d.End },
	} {
		if i := slices.IndexFunc(defs, holds); i >= 0 {
			return defs[i : i+1], nil
		}
	}
	return nil, &call.Error{Message: fmt.Sprintf("%s defines %q at line %d, not %d.", f.Path(), pick.Symbol, defs[0].Line, pick.Line)}
}

// NotDefined says that a name has no definition, and what may have been meant.
func NotDefined(c *call.Call, name string) string {
	text := fmt.Sprintf("No indexed file defines %q.", name)
	last := lang.LastSegment(name)
	if defs := resolve.Definitions(c.View.View, last); len(defs) > 0 {
		return text + fmt.Sprintf(" Did you mean %q?", defs[0].QualifiedName())
	}
	var names []string
	c.View.FilesWithWord(string(terms.AppendFold(nil, []byte(last))), func(id index.FileID, hit index.Hit) {
		if hit&index.InName != 0 && len(names) < 5000 {
			for _, s := range c.View.File(id).Outline().Symbols {
				names = append(names, s.Name)
			}
		}
	})
	if slices.Sort(names); spell.Nearest(last, names) != "" {
		return text + call.DidYouMean(last, names)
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

func newLineReader(c *call.Call) *lineReader {
	return &lineReader{reader: index.NewTextReader(c.View.Project)}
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
func (r *lineReader) signature(d resolve.Definition) (string, error) {
	const maxLines = 20
	lines, err := r.read(d.File, max(d.Head, d.Line-maxLines), min(d.HeadEnd, d.Line+maxLines))
	text := strings.Join(strings.Fields(textfile.Clip(strings.Join(lines, " "), 8*call.SignatureBytes)), " ")
	return textfile.Clip(strings.TrimRight(text, " {"), call.SignatureBytes), err
}

// SymbolIndex says how much the symbol tools have to go on.
type SymbolIndex struct {
	Status           string `json:"status"`
	IndexedDocuments int    `json:"indexed_documents"`
	SymbolRowCount   int    `json:"symbol_row_count"`
	// EdgeCount is null: references are resolved when asked for, and never counted.
	EdgeCount *int `json:"edge_count"`
}

func symbolIndex(c *call.Call) SymbolIndex {
	return SymbolIndex{Status: call.Readiness(c.View.Symbols), IndexedDocuments: c.View.Files, SymbolRowCount: c.View.Symbols}
}
