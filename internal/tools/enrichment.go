package tools

func enrichmentTools() []*Tool { return nil }
