package lang

// This file holds what Kotlin and Scala share.

// jvmDescend returns a descend function that finds the fields among a class's parameters, and the
// members of an anonymous class, which the given keyword creates.
func jvmDescend(keyword string) func(*parser, *statement) {
	return func(p *parser, st *statement) {
		parameters := ""
		if st.symbol != st.parent && p.out.Symbols[st.symbol].Kind.IsType() {
			parameters = "parameters"
		}
		creating := false
		for i, t := range st.tokens {
			switch {
			case i == st.body:
				p.enter(t, st.bodyScope, st.symbol)
			case t.kind == '{' && creating:
				p.enter(t, p.g.named["class"], st.symbol)
				creating = false
			case t.kind == '(' && parameters != "":
				p.enter(t, p.g.named[parameters], st.symbol)
				if parameters == "product" {
					parameters = "parameters"
				}
			case t.isGroup():
				p.enter(t, p.g.named["local"], st.symbol)
			case p.is(t, "case") && parameters != "":
				parameters = "product" // each parameter in a case class's first list is a field
			case p.is(t, keyword):
				creating = true
			case p.among(t, "match if else => =") || t.kind == '.' && tokenAt(st.tokens, i-1).isGroup():
				creating = false
			}
		}
	}
}

// jvmImport adds prefix+"a.b", perhaps renamed, in the shape that javaImport gives.
func jvmImport(p *parser, st *statement, prefix string, path []token) {
	alias := ""
	if n := len(path); n > 2 && p.among(path[n-2], "as =>") {
		path, alias = path[:n-2], p.source(path[n-1])
	}
	if len(path) == 0 || alias == "_" { // renaming to _ hides a name
		return
	}
	name := p.source(path[len(path)-1])
	if name == "_" {
		name = "*"
	}
	p.addImport(Import{
		Path:     prefix + p.joined(path[:len(path)-1]) + name,
		Names:    []Binding{{name, alias}},
		Reexport: p.is(st.tokens[0], "export"),
	}, st.head)
}
