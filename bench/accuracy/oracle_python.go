package accuracy

func init() {
	addRenameOracle("python", "pyright", "bench/oracles/rename_python*.py", "python3", "-B", "bench/oracles/rename_python.py")
}
