package tools

// upkeepTools are declared on each use: batch looks tools up, so a variable would depend on itself.
func upkeepTools() []*Tool {
	return []*Tool{
		declare(Tool{
			Name: "batch", Group: "core", Mode: Standard, ownView: true,
			Description: "Run up to 100 tools in order, going on after failures. operations is [{method, params}]: a tool's name and its arguments.",
			Example:     `batch '{"method": "find_definition", "params": {"symbol": "main"}}' '{"method": "doctor"}'`,
		}, batch),
		declare(Tool{
			Name: "environment_check", Group: "core", Mode: Standard, ReadOnly: true, ownView: true,
			Description: "Find Python leftovers: .pyc files without a source, and *.egg-info that disagrees with pyproject.toml.",
			Example:     "environment-check",
		}, environmentCheck),
		declare(Tool{
			Name: "clean_bytecache", Group: "core", Mode: Standard, ownView: true,
			Description: "Delete the .pyc files in __pycache__ folders whose source is gone.",
			Example:     "clean-bytecache",
		}, cleanBytecache),
	}
}
