package tools

func sessionTools() []*Tool { return []*Tool{searchHistoryTool, readFilesTool} }
