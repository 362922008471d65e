package lang

func init() {
	register(&Language{
		Name: "json", Class: Data, Extensions: []string{".json", ".jsonc", ".json5", ".webmanifest", ".ipynb"},
		syntax: syntax{
			literals:  []literal{doubleQuoted, singleQuoted, slashComment, blockComment},
			wordBytes: "$",
			scopes:    map[string]scope{"object": {commas: true}},
			rules: []rule{
				{in: "top", match: "BODY", body: "object"},
				{in: "object", match: "NAME=STR|ID :", kind: Key, action: jsonHasRoom},
			},
		},
	})
}

func jsonHasRoom(p *parser, _ *statement) bool { return len(p.out.Symbols) < maxKeys }
