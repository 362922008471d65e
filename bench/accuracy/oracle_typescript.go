package accuracy

func init() {
	for _, language := range []string{"javascript", "typescript"} {
		addRenameOracle(language, "TypeScript language service", "bench/oracles/src/*.ts", "node", "bench/oracles/dist/rename.js")
	}
}
