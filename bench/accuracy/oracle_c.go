package accuracy

// The bindings of libclang come as a Debian package, which only the system's Python sees.
func init() {
	for _, language := range []string{"c", "cpp"} {
		addRenameOracle(language, "libclang", "bench/oracles/clang_*.py", "/usr/bin/python3", "-B", "bench/oracles/clang_rename.py")
	}
}
