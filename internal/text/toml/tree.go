package toml

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Node is a table, an array or a scalar. Asking for a part that is missing gives the zero Node.
type Node struct {
	// Text is a string, with its escapes as written, or the first word of another scalar.
	Text string
	// Items are the elements of an array, or the tables of a [[name]].
	Items []*Node

	fields map[string]*Node
}

// Tree reads as much as it can of a manifest that someone may be in the middle of editing. It lets
// pass a key that is set twice, a value without quotes and an unknown escape. With an error, which
// is an *Error, it returns what came before.
func Tree(text string) (Node, error) {
	root := new(Node)
	p := &parser{rest: strings.TrimPrefix(text, "\ufeff"), tree: root}
	err := p.statements()
	return *root, err
}

// Get follows keys through tables.
func (n Node) Get(keys ...string) Node {
	for _, key := range keys {
		field := n.fields[key]
		if field == nil {
			return Node{}
		}
		n = *field
	}
	return n
}

// IsTable reports whether n has a header or a key of its own.
func (n Node) IsTable() bool { return n.fields != nil }

// Fields yields the keys of a table, sorted, with their values.
func (n Node) Fields() iter.Seq2[string, Node] {
	return func(yield func(string, Node) bool) {
		for _, key := range slices.Sorted(maps.Keys(n.fields)) {
			if !yield(key, *n.fields[key]) {
				return
			}
		}
	}
}

// reach returns the node at key, making what is missing. In an array of tables it takes the last.
func (n *Node) reach(key []string) *Node {
	for _, part := range key {
		if len(n.Items) > 0 {
			n = n.Items[len(n.Items)-1]
		}
		if n.makeTable(); n.fields[part] == nil {
			n.fields[part] = new(Node)
		}
		n = n.fields[part]
	}
	return n
}

func (n *Node) makeTable() {
	if n.fields == nil {
		n.fields = map[string]*Node{}
	}
}

func (n *Node) addHeader(key []string, repeated bool) {
	if table := n.reach(key); repeated {
		table.Items = append(table.Items, new(Node))
	} else {
		table.makeTable()
	}
}

// set stores what parser.value returned.
func (n *Node) set(value any) {
	switch value := value.(type) {
	case string:
		n.Text = value
	case *Node:
		*n = *value
	case []any:
		for _, element := range value {
			item := new(Node)
			item.set(element)
			n.Items = append(n.Items, item)
		}
	}
}

// tableInArray reads the rest of an inline table as a tree of its own.
func (p *parser) tableInArray(depth int) (*Node, error) {
	outer, table := p.tree, new(Node)
	p.tree = table
	err := p.items("}", func() error { return p.assignment(nil, depth) })
	p.tree = outer
	return table, err
}

// atLooseBare reports whether Tree takes what comes next as a key or value without quotes.
func (p *parser) atLooseBare() bool {
	return p.rest != "" && strings.IndexByte("[]{},=.#\"' \t\r\n", p.rest[0]) < 0
}

// looseBare reads a word, or else one stray character, such as the ^ of ^1.2.
func (p *parser) looseBare() string {
	word := p.takeWhile(func(c byte) bool { return isBare(c) || c == '+' || c == ':' })
	if word == "" && p.atLooseBare() {
		_, size := utf8.DecodeRuneInString(p.rest)
		word, p.rest = p.rest[:size], p.rest[size:]
	}
	return word
}

// looseScalar returns the first word of a value, and passes the others, as in 1.2.3 or a date.
func (p *parser) looseScalar() (string, error) {
	first, err := p.looseWord()
	for p.skipSpaces(); err == nil && (p.take(".") || p.atQuote() || p.atLooseBare()); p.skipSpaces() {
		_, err = p.looseWord()
	}
	return first, err
}

func (p *parser) looseWord() (string, error) {
	if p.skipSpaces(); p.atQuote() {
		return p.quoted()
	}
	if word := p.looseBare(); word != "" {
		return word, nil
	}
	return "", p.expected("a value")
}
