package quality

import (
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"strings"
)

// readGo leaves a file that does not parse as it is.
func readGo(f *sourceFile) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, f.path, strings.Join(f.lines, "\n"), parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return
	}
	line := func(p token.Pos) int { return positions.PositionFor(p, false).Line }
	strip := func(doc *ast.CommentGroup) {
		if doc == nil {
			return
		}
		for _, c := range doc.List {
			alone := strings.HasPrefix(strings.TrimSpace(f.lines[line(c.Pos())-1]), c.Text[:2])
			if alone && !strings.HasPrefix(c.Text, "//go:") && !generatedMark.MatchString(c.Text) {
				f.markDoc(line(c.Pos()), line(c.End()))
			}
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.File:
			strip(n.Doc)
		case *ast.GenDecl:
			strip(n.Doc)
		case *ast.ValueSpec:
			strip(n.Doc)
		case *ast.Field:
			strip(n.Doc)
		case *ast.TypeSpec:
			strip(n.Doc)
			f.definitions = append(f.definitions, definition{name: n.Name.Name, lines: []int{line(n.Name.Pos())}})
		case *ast.FuncDecl:
			strip(n.Doc)
			f.definitions = append(f.definitions, definition{name: n.Name.Name, doc: n.Doc.Text(), lines: []int{line(n.Name.Pos())}, function: true})
			return false
		}
		return true
	})
}

var (
	tripleQuote      = regexp.MustCompile(`"""|'''`)
	pythonDefinition = regexp.MustCompile(`^\s*(?:async\s+)?(def|class)\s+(\w+)`)
	pythonHeaderEnd  = regexp.MustCompile(`:\s*(\.\.\.|pass)?\s*(#.*)?$`)
	pythonDocstring  = regexp.MustCompile(`^\s*[rRuU]?("""|''')`)
)

func readPython(f *sourceFile) {
	// A docstring may come first in the file, and straight after a header.
	inHeader, docMayFollow := false, true
	for line := 1; line <= len(f.lines); line++ {
		text := f.lines[line-1]
		if code := strings.TrimSpace(text); code == "" || code[0] == '#' {
			continue
		}
		if quote := tripleQuote.FindString(text); quote != "" {
			last := f.closingLine(line, quote)
			if docMayFollow && pythonDocstring.MatchString(text) {
				readDocstring(f, line, last, quote)
			}
			line, docMayFollow = last, false
			continue
		}
		if m := pythonDefinition.FindStringSubmatch(text); m != nil {
			inHeader = true
			if m[1] == "def" {
				f.addClause(m[2], line)
			} else {
				f.definitions = append(f.definitions, definition{name: m[2], lines: []int{line}})
			}
		}
		docMayFollow = inHeader && pythonHeaderEnd.MatchString(text)
		inHeader = inHeader && !docMayFollow
	}
}

func readDocstring(f *sourceFile, first, last int, quote string) {
	_, doc, _ := strings.Cut(f.markDoc(first, last), quote)
	doc, _, _ = strings.Cut(doc, quote)
	if len(f.definitions) == 0 {
		return
	}
	if d := &f.definitions[len(f.definitions)-1]; d.doc == "" {
		d.doc = doc
	}
	indent := indentOf(f.lines[first-1])
	for _, next := range f.lines[last:] {
		if code := strings.TrimSpace(next); code != "" && code[0] != '#' {
			if strings.HasPrefix(next, indent) {
				return
			}
			break
		}
	}
	f.fillers[first] = indent + "pass"
}

var (
	elixirFunction = regexp.MustCompile(`^\s*def(?:p|macrop?|guardp?|delegate)?\s+([a-z_]\w*[?!]?)`)
	elixirModule   = regexp.MustCompile(`^\s*def(?:module|protocol|impl)\s+([\w.]+)`)
	elixirDoc      = regexp.MustCompile(`^\s*@(doc|moduledoc|typedoc)\s+(?:~[sS])?("""|'''|")`)
	elixirCallback = regexp.MustCompile(`^\s*@(macro)?callback\b`)
)

func readElixir(f *sourceFile) {
	doc := ""
	for line := 1; line <= len(f.lines); line++ {
		text := f.lines[line-1]
		if m := elixirDoc.FindStringSubmatch(text); m != nil {
			last := f.closingLine(line, m[2])
			if _, body, _ := strings.Cut(f.markDoc(line, last), m[2]); m[1] == "doc" {
				doc = strings.TrimSuffix(strings.TrimSpace(body), m[2])
			}
			line = last
			continue
		}
		if m := elixirFunction.FindStringSubmatch(text); m != nil && m[1] != "unquote" {
			if doc != "" {
				f.definitions = append(f.definitions, definition{name: m[1], doc: doc, function: true})
			}
			f.addClause(m[1], line)
			doc = ""
		} else if m != nil || elixirCallback.MatchString(text) {
			doc = ""
		} else if m := elixirModule.FindStringSubmatch(text); m != nil {
			f.definitions = append(f.definitions, definition{name: m[1], lines: []int{line}})
			doc = ""
		}
		if quote := tripleQuote.FindString(text); quote != "" && !strings.HasPrefix(strings.TrimSpace(text), "#") {
			line = f.closingLine(line, quote)
		}
	}
}

var (
	rustDefinition = regexp.MustCompile(`^\s*(?:(?:pub(?:\([^)]*\))?|const|async|unsafe|default|extern(?: "[^"]*")?)\s+)*(fn|struct|enum|trait|type)\s+(?:r#)?(\w+)`)
	rustTestMark   = regexp.MustCompile(`^\s*#\[(cfg\((all\()?test\b|(\w+::)?test\b)`)
)

func readRust(f *sourceFile) {
	var doc []string
	openBrackets := 0
	for i, text := range f.lines {
		line, code := i+1, strings.TrimSpace(text)
		switch m := rustDefinition.FindStringSubmatch(text); {
		case strings.HasPrefix(code, "//!"):
			f.markDoc(line, line)
		case strings.HasPrefix(code, "///") && !strings.HasPrefix(code, "////"):
			f.markDoc(line, line)
			doc = append(doc, code[len("///"):])
		case strings.HasPrefix(code, "//"):
		case m != nil:
			f.definitions = append(f.definitions, definition{m[2], strings.Join(doc, "\n"), []int{line}, m[1] == "fn", f.testLines[line]})
			doc, openBrackets = nil, 0
		case strings.HasPrefix(code, "#[") || openBrackets > 0:
			openBrackets += strings.Count(code, "[") - strings.Count(code, "]")
			if rustTestMark.MatchString(text) {
				markRustTest(f, line)
			}
		default:
			doc = nil
		}
	}
}

// markRustTest marks the item under an attribute, which ends at the attribute's own indent.
func markRustTest(f *sourceFile, attribute int) {
	indent := indentOf(f.lines[attribute-1])
	for i, text := range f.lines[attribute:] {
		f.testLines[attribute+1+i] = true
		if indentOf(text) == indent && (strings.HasSuffix(text, "}") || strings.HasSuffix(text, ";")) {
			return
		}
	}
}
