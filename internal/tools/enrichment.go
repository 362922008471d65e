package tools

func enrichmentTools() []*Tool {
	return []*Tool{
		storeSummaryTool, bulkSummariesTool, storeAgentNotesTool, bulkAgentNotesTool,
		storeEmbeddingTool, bulkEmbeddingsTool, llmEmbedTool, enrichmentPlanTool,
		registerDynamicTool, removeDynamicTool, getDynamicTool,
		statsTool, projectBriefTool,
	}
}
