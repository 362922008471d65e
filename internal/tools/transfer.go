package tools

func transferTools() []*Tool { return nil }
