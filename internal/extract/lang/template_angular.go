package lang

import (
	"bytes"
	"slices"
	"strings"
)

var angularTemplate = &template{
	delimiters: []delimiter{
		htmlComment,
		{open: "{{", close: "}}"},
		{open: "(", scan: codeAttribute},
		{open: "[", scan: codeAttribute},
		{open: "*", scan: codeAttribute},
		{open: "@", scan: angularBlock},
	},
}

// angularBlock reads the head of a block such as @if (...), or a @let.
func angularBlock(c *cutter, at int) int {
	end := wordEnd(c.text, at+1)
	name, open := c.text[at+1:end], skipBlanks(c.text, end)
	if string(name) == "else" && hasAt(c.text, open, "if") {
		open = skipBlanks(c.text, open+len("if"))
	}
	switch {
	case string(name) == "let":
		end = c.find(end, ";")
		c.expression(at+1, end)
		return max(at, end)
	case words("if else for switch case").has(name) && hasAt(c.text, open, "("):
		return c.group(open)
	}
	return at
}

// angularFiles makes imports of the template and the styles that a @Component names.
func angularFiles(p *parser) {
	const decorator = "@Component("
	written := len(p.out.Imports)
	for at := 0; ; {
		n := bytes.Index(p.code[at:], []byte(decorator))
		if n < 0 {
			break
		}
		arguments := p.next(at+n+len(decorator)-1, len(p.code))
		options := p.inside(p.next(arguments.start+1, arguments.end))
		for i, key := range options {
			if !words("templateUrl styleUrl styleUrls").has([]byte(p.source(key))) {
				continue
			}
			names := []token{tokenAt(options, i+2)}
			if names[0].kind == '[' {
				names = p.inside(names[0])
			}
			for _, name := range names {
				if name.kind != tokenString {
					continue
				}
				file := p.source(name)
				if !strings.HasPrefix(file, ".") { // It is relative all the same.
					file = "./" + file
				}
				p.addImport(Import{Path: file}, name.start)
			}
		}
		at = max(arguments.end, at+n+len(decorator))
	}
	if len(p.out.Imports) > written {
		slices.SortStableFunc(p.out.Imports, func(a, b Import) int { return a.Line - b.Line })
	}
}
