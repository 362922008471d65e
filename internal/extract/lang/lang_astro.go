package lang

func init() {
	register(&Language{
		Name: "astro", Family: "js", Extensions: []string{".astro"}, tests: jsTests, Rules: jsRules,
		page:   &pageDialect{braces: true, frontMatter: true, script: "typescript"},
		syntax: syntax{literals: jsLiterals(true)},
	})
}
