package xref

import (
	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
)

const (
	// A file's symbols are scanned for the first few names, and after that listed by name.
	scansBeforeListing = 3
	maxListedSymbols   = 200_000
)

// A catalogue finds the symbols of a file by name. The zero value is empty.
type catalogue struct {
	files   map[index.FileID]*listing
	symbols int
}

type listing struct {
	scans   int
	symbols []lang.Symbol
	// first gives one more than the first symbol with a name, and next the same for the one after each.
	first map[string]int32
	next  []int32
}

// appendNamed appends the file's definitions of a name, in order.
func (c *catalogue) appendNamed(defs []Definition, f index.File, name string) []Definition {
	if c.files == nil || c.symbols > maxListedSymbols {
		c.files, c.symbols = map[index.FileID]*listing{}, 0
	}
	l := c.files[f.ID]
	if l == nil {
		l = &listing{}
		c.files[f.ID] = l
	}
	if l.scans++; l.scans <= scansBeforeListing {
		for i, s := range f.SymbolsWith(name) {
			if s.Kind != lang.Impl && LastSegment(s.Name) == name {
				defs = append(defs, Definition{f, i, s})
			}
		}
		return defs
	}
	if l.first == nil {
		l.list(f.Outline().Symbols)
		c.symbols += len(l.symbols)
	}
	for n := l.first[name]; n > 0; n = l.next[n-1] {
		defs = append(defs, Definition{f, int(n - 1), l.symbols[n-1]})
	}
	return defs
}

func (l *listing) list(symbols []lang.Symbol) {
	l.symbols, l.first, l.next = symbols, make(map[string]int32, len(symbols)), make([]int32, len(symbols))
	for i := len(symbols) - 1; i >= 0; i-- {
		if s := &symbols[i]; s.Kind != lang.Impl {
			name := LastSegment(s.Name)
			l.next[i], l.first[name] = l.first[name], int32(i+1)
		}
	}
}
