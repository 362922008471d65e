package tools

func noteTools() []*Tool { return nil }
