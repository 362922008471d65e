package lang

func init() {
	// In a .ts file <T>x is a cast; in a .tsx file it opens an element.
	register(&Language{
		Name: "typescript", Family: "js", Extensions: []string{".ts", ".mts", ".cts"},
		interpreters: []string{"deno", "ts-node", "tsx"}, tests: jsTests, syntax: jsSyntax(false),
	})
	register(&Language{
		Name: "tsx", Family: "js", Extensions: []string{".tsx"}, tests: jsTests, syntax: jsSyntax(true),
	})
}
