// Package jsonc reads and edits JSON that may hold comments and trailing commas. An edit changes
// only the bytes of the member that it is about.
package jsonc

import (
	"encoding/json"
	"fmt"
	"strings"
)

// maxDepth bounds the nesting of objects and arrays.
const maxDepth = 200

// A Document is a parsed text. Its edits return a new text and leave it as it is.
type Document struct {
	text string
	// Root is nil if the text holds nothing but space and comments.
	Root *Value
}

// Parse reads text, which may start with a byte order mark. An error names the line.
func Parse(text string) (*Document, error) { return parse(text, false) }

// Read returns the root of a text that will not be edited. It takes two slips that Parse refuses:
// a last comment that is never closed, and a comma alone in an object or array.
func Read(text string) (*Value, error) {
	d, err := parse(text, true)
	if err != nil {
		return nil, err
	}
	return d.Root, nil
}

func parse(text string, lenient bool) (*Document, error) {
	p := &parser{text: text, at: len(text) - len(strings.TrimPrefix(text, "\ufeff")), lenient: lenient}
	d := &Document{text: text}
	if p.skip(); p.at == len(text) {
		return d, nil
	}
	var err error
	if d.Root, err = p.value(0); err != nil {
		return nil, err
	}
	if p.skip(); p.at < len(text) {
		return nil, p.expected("the end of the file")
	}
	return d, nil
}

type parser struct {
	text    string
	at      int
	lenient bool
}

func (p *parser) value(depth int) (v *Value, err error) {
	v = &Value{start: p.at}
	switch {
	case depth > maxDepth:
		err = errorAt(p.text, p.at, "values are nested more than %d deep", maxDepth)
	case p.take('{'):
		err = p.items(v, '}', func() (*Value, error) { return p.member(depth + 1) })
	case p.take('['):
		err = p.items(v, ']', func() (*Value, error) { return p.value(depth + 1) })
	default:
		err = p.scalar()
	}
	v.end, v.raw = p.at, p.text[v.start:p.at]
	return v, err
}

func (p *parser) items(parent *Value, end byte, next func() (*Value, error)) error {
	if p.skip(); p.lenient && p.take(',') {
		if p.skip(); !p.take(end) {
			return p.expected(string(end) + " after the comma")
		}
		return nil
	}
	for ; !p.take(end); p.skip() {
		if n := len(parent.Items); n > 0 && parent.Items[n-1].comma == 0 {
			return p.expected("a comma or " + string(end))
		}
		item, err := next()
		if err != nil {
			return err
		}
		if p.skip(); p.take(',') {
			item.comma = p.at - 1
		}
		parent.Items = append(parent.Items, item)
	}
	return nil
}

func (p *parser) member(depth int) (*Value, error) {
	start := p.at
	if !strings.HasPrefix(p.text[start:], `"`) {
		return nil, p.expected("a key in double quotes, or }")
	}
	if err := p.scalar(); err != nil {
		return nil, err
	}
	key := p.text[start+1 : p.at-1]
	if strings.Contains(key, `\`) {
		key, _ = (&Value{raw: p.text[start:p.at]}).Text()
	}
	if p.skip(); !p.take(':') {
		return nil, p.expected("a colon after the key")
	}
	p.skip()
	v, err := p.value(depth)
	v.key, v.keyStart = key, start
	return v, err
}

func (p *parser) scalar() error {
	start := p.at
	if !p.take('"') {
		rest := p.text[start:]
		word := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789+-.Eaeflnrstu"))]
		if !json.Valid([]byte(word)) {
			return p.expected("a value")
		}
		p.at += len(word)
		return nil
	}
	plain := true
	for ; !p.take('"'); p.at++ {
		if p.at >= len(p.text) || p.text[p.at] == '\n' {
			return errorAt(p.text, start, "the string has no closing quote")
		}
		if c := p.text[p.at]; c == '\\' && p.at+1 < len(p.text) {
			p.at, plain = p.at+1, false
		} else if c < ' ' {
			plain = false
		}
	}
	if !plain && !json.Valid([]byte(p.text[start:p.at])) {
		return errorAt(p.text, start, `the string holds a control character or an unknown escape; write a backslash as \\`)
	}
	return nil
}

func (p *parser) take(c byte) bool {
	found := p.at < len(p.text) && p.text[p.at] == c
	if found {
		p.at++
	}
	return found
}

// skip passes space and comments.
func (p *parser) skip() {
	for p.skipLine(); p.take('\n') || p.take('\r'); {
		p.skipLine()
	}
}

// skipLine passes space and comments up to a line end that is not inside a comment.
func (p *parser) skipLine() {
	for {
		switch rest := p.text[p.at:]; {
		case p.take(' ') || p.take('\t'):
		case strings.HasPrefix(rest, "//"):
			if n := strings.IndexAny(rest, "\r\n"); n >= 0 {
				rest = rest[:n]
			}
			p.at += len(rest)
		case strings.HasPrefix(rest, "/*") && strings.Contains(rest[2:], "*/"):
			p.at += strings.Index(rest[2:], "*/") + len("/**/")
		case strings.HasPrefix(rest, "/*") && p.lenient:
			p.at = len(p.text)
		default:
			return
		}
	}
}

func (p *parser) expected(what string) error {
	found, _, _ := strings.Cut(p.text[p.at:], "\n")
	switch {
	case found == "":
		return errorAt(p.text, p.at, "expected %s, found the end of the file", what)
	case strings.HasPrefix(found, "/*"):
		return errorAt(p.text, p.at, "the comment has no closing */")
	}
	return errorAt(p.text, p.at, "expected %s, found %.20q", what, strings.TrimSpace(found))
}

func errorAt(text string, offset int, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", 1+strings.Count(text[:offset], "\n"), fmt.Sprintf(format, args...))
}
