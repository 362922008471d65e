package tools

func coordinationTools() []*Tool {
	return []*Tool{
		removeTool, documentLockTool, listAgentsTool, notificationsTool, sendMessageTool,
		acquireLockTool, refreshLockTool, releaseLockTool, lockStatusTool, releaseAgentLocksTool, conflictsTool, reapLocksTool,
	}
}
