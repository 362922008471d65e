package lang

func init() {
	register(&Language{
		Name: "html", Family: "js", Extensions: []string{".html", ".htm", ".xhtml"}, Rules: jsRules,
		page: &pageDialect{plain: true, script: "javascript"}, template: &template{choose: htmlTemplate},
	})
}
