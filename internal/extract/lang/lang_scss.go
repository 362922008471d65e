package lang

func init() {
	register(&Language{
		Name: "scss", Class: Data, Family: "css", Extensions: []string{".scss"},
		syntax: cssSyntax([]literal{slashComment},
			rule{in: "top nested", match: "@use PATH=STR as ALIAS"},
			rule{in: "top nested", match: "@use|@forward STR", action: scssModule},
			rule{in: "top nested", match: "@mixin NAME BLOCK", kind: Mixin, body: "nested"},
			rule{in: "top nested", match: "@function NAME BLOCK", kind: Function},
			rule{in: "top", match: "NAME :", kind: Variable, action: cssStartsWith("$")},
		),
	})
}

// scssModule reads @forward, and the forms of @use that give no alias.
func scssModule(p *parser, st *statement) bool {
	imp := Import{Path: p.source(st.tokens[1]), Reexport: p.is(st.tokens[0], "@forward")}
	if imp.Reexport || tokenAt(st.tokens, 3).kind == '*' {
		imp.Names = []Binding{{Name: "*"}}
	}
	p.addImport(imp, st.head)
	return true
}
