package lang

func init() {
	register(&Language{
		Name: "vue", Family: "js", Extensions: []string{".vue"}, tests: jsTests,
		page: &pageDialect{directives: true, script: "javascript"},
	})
}
