package toml

import (
	"fmt"
	"maps"
	"strings"
)

// A Kind is the form of a Part.
type Kind int

// The kinds.
const (
	Assignment Kind = iota
	InlineTable
	Header
)

// A Part is a table's header or an assignment, with its place in the text.
type Part struct {
	Key  []string
	Kind Kind
	// Value is as in Entry, with nil for a date or a table inside an array.
	Value any
	Line  int
	// Start and End are the offsets of the value or the header.
	Start, End int
	// From and To are those of the whole statement, from its first character up to its last LF.
	// Both are 0 for a part inside an inline table.
	From, To int
}

// Outline returns the parts of another program's file, so that one of them can be changed in place.
// Unlike Parse it takes a byte order mark, CRLF, dates and arrays of tables.
func Outline(text string) ([]Part, error) {
	p := &parser{rest: strings.TrimPrefix(text, "\ufeff"), isValue: map[string]bool{}, outline: &outline{size: len(text)}}
	if _, err := p.parse(); err != nil {
		return nil, err
	}
	return p.outline.parts, nil
}

// An outline collects parts, unless it is nil. Its methods take places as the bytes left to read.
type outline struct {
	size  int
	parts []Part
}

func (o *outline) add(part Part, start, end int) {
	if o != nil {
		part.Start, part.End = o.size-start, o.size-end
		o.parts = append(o.parts, part)
	}
}

func (o *outline) endStatement(from, to int) {
	if o != nil {
		last := &o.parts[len(o.parts)-1]
		last.From, last.To = o.size-from, o.size-to
	}
}

// forget lets the keys below table be set again, as each [[table]] starts a new one.
func (p *parser) forget(table []string) {
	prefix := strings.TrimSuffix(fmt.Sprintf("%q", table), "]") + " "
	maps.DeleteFunc(p.isValue, func(id string, _ bool) bool { return strings.HasPrefix(id, prefix) })
}

// skipTable passes the rest of an inline table whose keys have no path.
func (p *parser) skipTable(depth int) error {
	return p.items("}", func() error {
		if _, err := p.key(nil); err != nil {
			return err
		}
		if !p.take("=") {
			return p.expected("= after the key")
		}
		p.skipSpaces()
		_, err := p.value(depth)
		return err
	})
}

// skipDate passes a date or a time, known by its start: 1979- or 07:.
func (p *parser) skipDate() bool {
	after := strings.TrimLeft(p.rest, "0123456789")
	digits := len(p.rest) - len(after)
	found := digits == 4 && strings.HasPrefix(after, "-") || digits == 2 && strings.HasPrefix(after, ":")
	if found {
		p.rest = strings.TrimLeft(after, "0123456789-+:.TtZz ")
	}
	return found
}
