package tools

func coordinationTools() []*Tool {
	return []*Tool{
		documentLockTool, listAgentsTool, notificationsTool, sendMessageTool,
		acquireLockTool, refreshLockTool, releaseLockTool, lockStatusTool, releaseAgentLocksTool, conflictsTool, reapLocksTool,
	}
}
