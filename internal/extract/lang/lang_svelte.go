package lang

func init() {
	register(&Language{
		Name: "svelte", Family: "js", Extensions: []string{".svelte"}, tests: jsTests, Rules: jsRules,
		page:   &pageDialect{braces: true, interpolate: true, script: "javascript"},
		syntax: syntax{literals: jsLiterals(false)},
	})
}
