package lang

// lastChild returns the index of the latest symbol directly under parent, or -1.
func (p *parser) lastChild(parent int) int {
	i := len(p.out.Symbols) - 1
	for i > parent && p.out.Symbols[i].Parent != parent {
		i = p.out.Symbols[i].Parent
	}
	if i <= parent {
		return -1
	}
	return i
}

// addClause makes a statement part of an earlier symbol, for functions that are defined by cases.
func (p *parser) addClause(st *statement, symbol int) {
	st.symbol = symbol
	p.out.Symbols[symbol].End = p.line(st.end - 1)
}

// definePart defines a member of parent that is only part of a statement, from its name to end.
func (p *parser) definePart(kind Kind, name token, end, parent int) {
	part := statement{lead: name.start, head: name.start, end: end, parent: parent, symbol: parent, last: -1}
	if parent >= 0 {
		part.owner = p.out.Symbols[parent].Name
	}
	p.define(&part, kind, p.source(name), name.start)
}
