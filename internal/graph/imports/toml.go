package imports

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"stele-context/internal/text/lazyregexp"
)

// A tomlValue is any TOML value. Asking for a part that is missing gives the zero value.
type tomlValue struct {
	text   string // of a string, with its escapes as written, or of another scalar
	fields map[string]*tomlValue
	items  []*tomlValue
}

func (t tomlValue) get(keys ...string) tomlValue {
	for _, key := range keys {
		if t.fields[key] == nil {
			return tomlValue{}
		}
		t = *t.fields[key]
	}
	return t
}

// sorted yields the fields by name.
func (t tomlValue) sorted() iter.Seq2[string, tomlValue] {
	return func(yield func(string, tomlValue) bool) {
		for _, key := range slices.Sorted(maps.Keys(t.fields)) {
			if !yield(key, *t.fields[key]) {
				return
			}
		}
	}
}

// field returns a field to write to, which is made if need be.
func (t *tomlValue) field(key string) *tomlValue {
	if t.fields == nil {
		t.fields = map[string]*tomlValue{}
	}
	if t.fields[key] == nil {
		t.fields[key] = &tomlValue{}
	}
	return t.fields[key]
}

var tomlToken = lazyregexp.New(`#.*|"""(?s:\\.|[^\\])*?"{3,5}|'''(?s:.)*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|[\w+:-]+|\n|\S`)

type tomlParser struct {
	tokens []string
	line   int
	failed bool
}

// parseTOML reads the tables and strings of a document. With an error it returns what came before.
func parseTOML(text string) (tomlValue, error) {
	tokens := slices.DeleteFunc(tomlToken().FindAllString(text, -1), func(t string) bool { return t[0] == '#' })
	p := tomlParser{tokens: tokens, line: 1}
	var root tomlValue
	table := &root
	for p.skipLines(); p.more(); p.skipLines() {
		if p.take("[") {
			table = p.header(&root)
		} else {
			p.pair(table, 0)
		}
		if p.more() {
			p.expect("\n")
		}
	}
	if p.failed {
		return root, fmt.Errorf("line %d: not valid TOML", p.line)
	}
	return root, nil
}

func (p *tomlParser) more() bool { return !p.failed && len(p.tokens) > 0 }

func (p *tomlParser) take(token string) bool {
	if !p.more() || p.tokens[0] != token {
		return false
	}
	p.tokens, p.line = p.tokens[1:], p.line+strings.Count(token, "\n")
	return true
}

func (p *tomlParser) expect(token string) { p.failed = !p.take(token) }

func (p *tomlParser) skipLines() {
	for p.take("\n") {
	}
}

// atWord reports whether a string, a bare key or a part of a number comes next.
func (p *tomlParser) atWord() bool {
	return p.more() && (len(p.tokens[0]) > 1 || !strings.ContainsAny(p.tokens[0], "[]{},=.\n\"'"))
}

func (p *tomlParser) word() string {
	if !p.atWord() {
		p.failed = true
		return ""
	}
	word := p.tokens[0]
	p.take(word)
	return strings.Trim(word, word[:oneIf(word[0] == '"' || word[0] == '\'')])
}

// key reads a dotted key, and returns its place in the table.
func (p *tomlParser) key(t *tomlValue) *tomlValue {
	for t = t.field(p.word()); p.take("."); t = t.field(p.word()) {
		if n := len(t.items); n > 0 {
			t = t.items[n-1]
		}
	}
	return t
}

func (p *tomlParser) header(root *tomlValue) *tomlValue {
	isList := p.take("[")
	table := p.key(root)
	p.expect("]")
	if isList {
		p.expect("]")
		table.items = append(table.items, &tomlValue{})
		return table.items[len(table.items)-1]
	}
	if table.fields == nil {
		table.fields = map[string]*tomlValue{}
	}
	return table
}

func (p *tomlParser) pair(table *tomlValue, depth int) {
	value := p.key(table)
	p.expect("=")
	p.value(value, depth)
}

func (p *tomlParser) value(v *tomlValue, depth int) {
	const maxDepth = 64
	switch {
	case depth > maxDepth:
		p.failed = true
	case p.take("{"):
		p.list("}", func() { p.pair(v, depth+1) })
	case p.take("["):
		p.list("]", func() {
			v.items = append(v.items, &tomlValue{})
			p.value(v.items[len(v.items)-1], depth+1)
		})
	default:
		v.text = p.word()
		for p.take(".") || p.atWord() { // the rest of a fraction or a date
			p.word()
		}
	}
}

func (p *tomlParser) list(closer string, item func()) {
	for p.skipLines(); !p.failed && !p.take(closer); p.skipLines() {
		item()
		if p.skipLines(); !p.take(",") {
			p.expect(closer)
			return
		}
	}
}
