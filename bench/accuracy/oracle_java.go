package accuracy

func init() {
	const source = "bench/oracles/JavaRename.java"
	addRenameOracle("java", "javac", source, "java", source)
}
