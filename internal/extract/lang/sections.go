package lang

import "bytes"

// sections nests the headings of a document by level. It holds those still open, outermost first.
type sections []struct{ symbol, level int }

// add opens a section whose heading covers the lines from first to last.
func (s *sections) add(p *parser, title string, level, first, last int) {
	if title == "" {
		return
	}
	s.close(p, level, first-1)
	parent := -1
	if len(*s) > 0 {
		parent = (*s)[len(*s)-1].symbol
	}
	*s = append(*s, struct{ symbol, level int }{len(p.out.Symbols), level})
	p.out.Symbols = append(p.out.Symbols, Symbol{
		Name: title, Kind: Section, Parent: parent, Start: first, Head: first, Line: first, HeadEnd: last,
	})
}

// close ends the open sections of that level and deeper at the last filled line up to end.
func (s *sections) close(p *parser, level, end int) {
	for end > 0 && len(bytes.TrimSpace(p.lineText(end))) == 0 {
		end--
	}
	for n := len(*s) - 1; n >= 0 && (*s)[n].level >= level; n-- {
		p.out.Symbols[(*s)[n].symbol].End = end
		*s = (*s)[:n]
	}
}
