package tools

func coordinationTools() []*Tool { return nil }
