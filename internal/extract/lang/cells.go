package lang

import (
	"slices"
	"strconv"
)

// A Cell is the lines of one cell of a notebook. An empty one ends before it starts.
type Cell struct{ First, Last int }

// addCells makes a section of each cell, and puts the definitions that start in it under it.
func (p *parser) addCells(cells []Cell) {
	symbols := slices.Clone(p.out.Symbols)
	moved := make([]int, 0, len(symbols))
	p.out.Symbols = p.out.Symbols[:0]
	for n, cell := range cells {
		if cell.Last < cell.First {
			continue
		}
		section := len(p.out.Symbols)
		p.out.Symbols = append(p.out.Symbols, Symbol{
			Name: "cell " + strconv.Itoa(n+1), Kind: Section, Parent: -1,
			Start: cell.First, Head: cell.First, Line: cell.First, HeadEnd: cell.First, End: cell.Last,
		})
		for len(moved) < len(symbols) && symbols[len(moved)].Line <= cell.Last {
			s := symbols[len(moved)]
			if s.Parent >= 0 && moved[s.Parent] > section {
				s.Parent = moved[s.Parent]
			} else {
				s.Parent = section
			}
			// A comment above a cell, or a block that it leaves open, is not part of a definition.
			s.Start, s.Head = max(s.Start, cell.First), max(s.Head, cell.First)
			s.HeadEnd, s.End = min(s.HeadEnd, cell.Last), min(s.End, cell.Last)
			moved, p.out.Symbols = append(moved, len(p.out.Symbols)), append(p.out.Symbols, s)
		}
	}
}
