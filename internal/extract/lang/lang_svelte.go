package lang

func init() {
	register(&Language{
		Name: "svelte", Family: "js", Extensions: []string{".svelte"}, tests: jsTests,
		page:   &pageDialect{braces: true, interpolate: true, script: "javascript"},
		syntax: syntax{literals: jsLiterals(false)},
	})
}
