package lang

import (
	"bytes"
	"strings"

	"stele-context/internal/text/textfile"
)

func init() {
	register(&Language{
		Name: "toml", Class: Data, Extensions: []string{".toml"}, files: []string{"pipfile"},
		syntax: syntax{
			literals: []literal{
				{open: "#", comment: true},
				{open: `"""`, close: `"""`, escapes: true, multiline: true},
				{open: "'''", close: "'''", multiline: true},
				doubleQuoted,
				{open: "'", close: "'"},
			},
			finish: tomlKeys,
		},
	})
}

// tomlKeys defines each [table], and the keys that come before the first.
func tomlKeys(p *parser) {
	p.nest()
	inTable, open := false, 0
	for t, first := p.next(0, len(p.code)), true; t.kind != tokenNone; t, first = p.next(t.end, len(p.code)), false {
		if (first || t.breaks > 0) && (t.kind == '[' || !inTable) {
			if open = len(p.out.Symbols); open == maxKeys {
				return
			}
			inTable = t.kind == '['
			p.addEntry(Key, tomlName(p, t), t.start)
		}
		p.extendEntries(open, p.line(t.end-1))
	}
}

// tomlName returns the name of the table or key that starts with t.
func tomlName(p *parser, t token) string {
	end := textfile.LineEnd(p.text, t.start)
	if t.kind == '[' {
		return strings.Trim(string(p.text[t.start:min(t.end, end)]), "[] \t")
	}
	length := max(bytes.IndexByte(p.code[t.start:end], '='), 0)
	if t.kind == tokenString && p.next(t.end, len(p.code)).kind == '=' {
		return p.source(t)
	}
	return strings.TrimSpace(string(p.text[t.start : t.start+length]))
}
