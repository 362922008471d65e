package tools

func upkeepTools() []*Tool { return nil }
