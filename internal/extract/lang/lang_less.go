package lang

func init() {
	register(&Language{
		Name: "less", Class: Data, Family: "css", Extensions: []string{".less"},
		syntax: cssSyntax([]literal{slashComment},
			rule{in: "top", match: "!@page NAME :", kind: Variable, action: cssStartsWith("@")},
			rule{in: "nested", match: "ID :", action: cssStartsWith("@")},
			rule{in: "top nested", match: ".|# NAME () BLOCK", kind: Mixin, body: "nested"},
		),
	})
}
