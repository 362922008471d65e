package lang

func init() {
	register(&Language{Name: "graphql", Extensions: []string{".graphql", ".graphqls", ".gql"}, syntax: syntax{
		literals: []literal{
			{open: "#", comment: true},
			{open: `"""`, close: `"""`, doc: true, escapes: true, multiline: true},
			doubleQuoted,
		},
		docStrings: true,
		decorator:  graphqlDescription,
		boundary:   graphqlBoundary,
		rules: []rule{
			{in: "top", match: "extend type|input|interface|enum NAME BLOCK?", kind: Impl},
			{in: "top", match: "type|input NAME BLOCK?", kind: Struct},
			{in: "top", match: "interface NAME BLOCK?", kind: Interface},
			{in: "top", match: "enum NAME BLOCK?", kind: Enum},
			{in: "top", match: "union NAME", kind: Union},
			{in: "top", match: "scalar NAME", kind: Type},
			{in: "top", match: "directive @ NAME", kind: Macro},
			{in: "top", match: "query|mutation|subscription NAME BLOCK?", kind: Function},
			{in: "top", match: "fragment NAME BLOCK?", kind: Fragment},
		},
		descend: graphqlMembers,
	}})
}

func graphqlDescription(_ *parser, t token, _ int) int {
	if t.kind == tokenString {
		return t.end
	}
	return 0
}

func graphqlBoundary(p *parser, st *statement, next token) bool {
	return st.lastToken().kind == '{' || next.kind == tokenString ||
		p.among(next, "extend type input interface enum union scalar directive schema query mutation subscription fragment")
}

// graphqlMembers defines fields and enum values, which need neither commas nor lines of their own.
func graphqlMembers(p *parser, st *statement) {
	if st.body < 0 || st.symbol < 0 || p.among(st.tokens[0], "query mutation subscription fragment") {
		return
	}
	kind := Field
	if p.is(st.tokens[0], "enum") || p.is(st.tokens[1], "enum") {
		kind = EnumMember
	}
	tokens := p.inside(st.tokens[st.body])
	isName := func(i int) bool {
		before := tokenAt(tokens, i-1).kind
		return tokens[i].kind == tokenWord && before != '@' && before != ':' && before != '='
	}
	isDescription := func(i int) bool { return tokenAt(tokens, i).kind == tokenString && tokenAt(tokens, i-1).kind != '=' }
	for i, name := range tokens {
		if !isName(i) {
			continue
		}
		member := statement{lead: name.start, head: name.start, parent: st.symbol, symbol: st.symbol, body: -1, last: -1}
		if isDescription(i - 1) {
			member.lead = tokens[i-1].start
		}
		last := i
		for last+1 < len(tokens) && !isName(last+1) && !isDescription(last+1) {
			last++
		}
		member.end = tokens[last].end
		p.define(&member, kind, p.source(name), name.start)
	}
}
