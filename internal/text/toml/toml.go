// Package toml reads the part of TOML that a settings file needs: tables,
// dotted keys, strings, numbers, booleans, arrays and inline tables. Dates and
// tables inside arrays are refused with an error, except by [Outline] and [Tree].
package toml

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxDepth bounds the nesting of keys and of arrays.
const maxDepth = 32

// An Entry is one assignment.
type Entry struct {
	Key   []string // the full path, table names first
	Value any      // string, int64, float64, bool, or []any of these
	Line  int
}

// An Error is a mistake on one line.
type Error struct {
	Line int
	Msg  string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Msg) }

type parser struct {
	rest    string
	line    int
	entries []Entry
	isValue map[string]bool // every key seen; false for a table
	outline *outline        // nil unless the text is another program's
	tree    *Node           // nil unless the text is a manifest, read leniently
}

// Parse returns the assignments of text, whose lines end in LF, in file order.
// An error is always an *Error.
func Parse(text string) ([]Entry, error) {
	return (&parser{rest: text, isValue: map[string]bool{}}).parse()
}

func (p *parser) parse() ([]Entry, error) {
	for line := range strings.Lines(p.rest) {
		if p.line++; !utf8.ValidString(line) {
			return nil, p.errorf("not valid UTF-8; save the file as UTF-8")
		}
		if strings.Contains(strings.TrimSuffix(line, "\r\n"), "\r") {
			return nil, p.errorf("a line ends in CR alone; save the file with LF or CRLF")
		}
	}
	if err := p.statements(); err != nil {
		return nil, err
	}
	return p.entries, nil
}

func (p *parser) statements() error {
	p.line = 1
	var table []string
	for p.skipBlankLines(); p.rest != ""; p.skipBlankLines() {
		var err error
		start := len(p.rest)
		if p.take("[") {
			table, err = p.header()
			p.outline.add(Part{Key: table, Kind: Header, Line: p.line}, start, len(p.rest))
		} else {
			err = p.assignment(table, 0)
		}
		if err != nil {
			return err
		}
		if p.skipComment(); p.rest != "" && p.rest[0] != '\n' {
			return p.expected("the end of the line")
		}
		p.outline.endStatement(start, len(p.rest))
	}
	return nil
}

func (p *parser) header() ([]string, error) {
	repeated := p.take("[")
	if repeated && p.outline == nil && p.tree == nil {
		return nil, p.errorf("arrays of tables ([[name]]) are not supported")
	}
	key, err := p.key(nil)
	if p.tree != nil {
		p.tree.addHeader(key, repeated)
	}
	if err != nil {
		return nil, err
	}
	if !p.take("]") || repeated && !p.take("]") {
		return nil, p.expected("] after the table's name")
	}
	if repeated {
		p.forget(key)
	}
	return key, p.define(key, false)
}

func (p *parser) assignment(table []string, depth int) error {
	line := p.line
	key, err := p.key(table)
	var node *Node
	if p.tree != nil {
		node = p.tree.reach(key)
	}
	if err != nil {
		return err
	}
	if !p.take("=") {
		return p.expected("= after the key")
	}
	p.skipSpaces()
	start := len(p.rest)
	inline := p.take("{")
	if err := p.define(key, !inline); err != nil {
		return err
	}
	if inline {
		err := p.items("}", func() error { return p.assignment(key, depth) })
		p.outline.add(Part{Key: key, Kind: InlineTable, Line: line}, start, len(p.rest))
		return err
	}
	value, err := p.value(depth)
	if node != nil {
		node.set(value)
		return err
	}
	p.entries = append(p.entries, Entry{key, value, line})
	p.outline.add(Part{Key: key, Value: value, Line: line}, start, len(p.rest))
	return err
}

// key reads a dotted key and returns it appended to a copy of table. With an error it returns
// the parts that came before.
func (p *parser) key(table []string) ([]string, error) {
	key := slices.Clone(table)
	for len(key) < maxDepth {
		p.skipSpaces()
		part := p.bareKey()
		if part == "" {
			if !p.atQuote() {
				return key, p.expected(`a key (quote one that holds a dot or a space: ".ext")`)
			}
			var err error
			if part, err = p.quoted(); err != nil {
				return key, err
			}
		}
		key = append(key, part)
		if p.skipSpaces(); !p.take(".") {
			return key, nil
		}
	}
	return nil, p.errorf("keys are nested more than %d deep", maxDepth)
}

func (p *parser) bareKey() string {
	if p.tree != nil {
		return p.looseBare()
	}
	return p.takeWhile(isBare)
}

// define records key and its tables, refusing one that already has a value.
func (p *parser) define(key []string, value bool) error {
	if p.tree != nil {
		return nil
	}
	for n := 1; n <= len(key); n++ {
		id := fmt.Sprintf("%q", key[:n])
		setsValue := value && n == len(key)
		if wasValue, seen := p.isValue[id]; wasValue || seen && setsValue {
			return p.errorf("%q is set twice", strings.Join(key[:n], "."))
		}
		p.isValue[id] = setsValue
	}
	return nil
}

// items reads a comma-separated list up to and including end.
func (p *parser) items(end string, item func() error) error {
	for p.skipBlankLines(); !p.take(end); p.skipBlankLines() {
		if err := item(); err != nil {
			return err
		}
		if p.skipBlankLines(); !p.take(",") && !strings.HasPrefix(p.rest, end) {
			return p.expected("a comma or " + end)
		}
	}
	return nil
}

func isBare(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-'
}

func (p *parser) take(prefix string) (ok bool) {
	p.rest, ok = strings.CutPrefix(p.rest, prefix)
	return ok
}

func (p *parser) takeWhile(keep func(byte) bool) string {
	n := 0
	for n < len(p.rest) && keep(p.rest[n]) {
		n++
	}
	taken := p.rest[:n]
	p.rest = p.rest[n:]
	return taken
}

func (p *parser) skipSpaces() { p.rest = strings.TrimLeft(p.rest, " \t\r") }

func (p *parser) skipComment() {
	if p.skipSpaces(); p.take("#") {
		p.takeWhile(func(c byte) bool { return c != '\n' })
	}
}

func (p *parser) skipBlankLines() {
	for p.skipComment(); p.take("\n"); p.skipComment() {
		p.line++
	}
}

func (p *parser) errorf(format string, args ...any) error {
	return &Error{p.line, fmt.Sprintf(format, args...)}
}

func (p *parser) expected(what string) error {
	found, _, _ := strings.Cut(p.rest, "\n")
	if found == "" {
		return p.errorf("expected %s, found nothing", what)
	}
	return p.errorf("expected %s, found %.30q", what, found)
}
