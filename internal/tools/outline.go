package tools

import (
	"bytes"
	"fmt"
	"slices"

	"stele-context/internal/extract"
	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/xref"
	"stele-context/internal/index"
	"stele-context/internal/text/lazyregexp"
	"stele-context/internal/text/textfile"
)

var fileOutlineTool = declare(Tool{
	Name: "get_file_outline", Group: "symbols", Mode: Lite, ReadOnly: true,
	Description: "A file's imports and definitions, with lines. Use instead of reading it, then get_symbol.",
	Example:     "get-file-outline src/server.ts",
}, fileOutline)

// sideListBytes bounds each of the lists that stand beside a reply's main content.
const sideListBytes = 700

// sideList keeps the start of a list that is only context, and ends it with a count of the rest.
func (c *call) sideList(items []string) []string {
	size := 0
	for i, item := range items {
		if size += len(Encode(item)) + 1; size > sideListBytes && !c.request.CommandLine {
			return append(items[:i:i], fmt.Sprintf("(%d more)", len(items)-i))
		}
	}
	return append([]string{}, items...)
}

// FileContext is what surrounds the definitions of a file.
type FileContext struct {
	// Imports are the specifiers as written, and Exports the names at the top level.
	Imports  []string `json:"imports"`
	Exports  []string `json:"exports"`
	Siblings []string `json:"siblings,omitzero"`
	Warnings []string `json:"warnings,omitempty"`
}

var warningComment = lazyregexp.New(`(?i)^[\s/#*;!<>"'-]*((?:TODO|FIXME|HACK|NOTE|WARN|WARNING|@deprecated)\b.*|deprecated:.*)`)

// fileContext lists a file's imports and top-level names, and the warnings from line first to last.
func (c *call) fileContext(reader *lineReader, f index.File, outline lang.Outline, first, last int) (FileContext, error) {
	var imports, exports, warnings []string
	seen := map[string]bool{}
	for _, imp := range outline.Imports {
		if !seen[imp.Path] {
			seen[imp.Path], imports = true, append(imports, imp.Path)
		}
	}
	clear(seen)
	for _, s := range outline.Symbols {
		if s.Parent < 0 && s.Owner == "" && s.Kind != lang.Impl && !seen[s.Name] {
			seen[s.Name], exports = true, append(exports, s.Name)
		}
	}
	text, err := reader.reader.Text(f)
	if err != nil {
		return FileContext{}, err
	}
	_, spans := new(lang.Scanner).Mask(f.Language(), text)
	line, counted := 1, 0
	for _, span := range slices.DeleteFunc(spans, func(s lang.Span) bool { return !s.Comment }) {
		line, counted = line+bytes.Count(text[counted:span.Start], []byte("\n")), span.Start
		for n, comment := range bytes.Split(text[span.Start:span.End], []byte("\n")) {
			if line+n < first || line+n > last {
				continue
			}
			if m := warningComment().FindSubmatch(comment[:min(len(comment), signatureBytes)]); m != nil {
				warnings = append(warnings, fmt.Sprintf("L%d: %s", line+n, bytes.TrimRight(m[1], " */")))
			}
		}
	}
	return FileContext{Imports: c.sideList(imports), Exports: c.sideList(exports), Warnings: c.sideList(warnings)}, nil
}

type fileOutlineArgs struct {
	File   string `json:"file" is:"required" help:"The file's path."`
	Limit  int    `json:"limit" is:"limit" help:"How many symbols; as many as fit unless set."`
	Offset int    `json:"offset" help:"Symbols to skip."`
}

// FileOutline is the result of get_file_outline.
type FileOutline struct {
	File  string `json:"file"`
	Lines int    `json:"lines"`
	FileContext
	SymbolsCount int          `json:"symbols_count"`
	Symbols      []OutlineRow `json:"symbols"`
}

// An OutlineRow is one definition of a file.
type OutlineRow struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	// Line holds the name. Lines spans the definition with its comment and decorators.
	Line      int    `json:"line"`
	Lines     string `json:"lines"`
	Parent    string `json:"parent,omitempty"`
	Signature string `json:"signature"`
}

func fileOutline(c *call, args *fileOutlineArgs) (FileOutline, error) {
	f, err := c.file(args.File)
	if err != nil {
		return FileOutline{}, err
	}
	reader := c.newLineReader()
	defer reader.close()
	outline := f.Outline()
	result := FileOutline{File: f.Path(), Lines: f.Lines(), SymbolsCount: len(outline.Symbols)}
	if result.FileContext, err = c.fileContext(reader, f, outline, 1, f.Lines()); err != nil {
		return FileOutline{}, err
	}
	switch {
	case f.Traits()&extract.Minified != 0:
		c.notice("The file is minified, so it is not outlined. It can still be searched as text.")
	case f.Language() == lang.Text:
		c.notice("The file is in no known language, so it is not outlined. It can still be searched as text.")
	}
	c.reserve(result)
	result.Symbols, err = page(c, "symbols", len(outline.Symbols), args.Offset, args.Limit, func(i int) (OutlineRow, error) {
		s := outline.Symbols[i]
		signature, err := reader.signature(xref.Definition{File: f, Symbol: s})
		row := OutlineRow{textfile.Clip(s.Name, signatureBytes), s.Kind.String(), s.Line, LineRange(s.Start, s.End), s.Owner, signature}
		if s.Owner == "" && s.Parent >= 0 {
			row.Parent = outline.Symbols[s.Parent].Name
		}
		return row, err
	})
	return result, err
}
