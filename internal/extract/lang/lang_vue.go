package lang

func init() {
	register(&Language{
		Name: "vue", Family: "js", Extensions: []string{".vue"}, tests: jsTests, Rules: jsRules,
		page: &pageDialect{directives: true, script: "javascript"},
	})
}
