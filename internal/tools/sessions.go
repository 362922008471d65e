package tools

func sessionTools() []*Tool {
	return []*Tool{
		getContextTool, detectChangesTool, searchHistoryTool, readFilesTool,
		historyTool, pruneHistoryTool, staleChunksTool, chunkHistoryTool,
		saveKVTool, relevantKVTool, rollbackTool, pruneChunksTool, listSessionsTool,
	}
}
