package provider

import "strings"

// prefixes are the words that a model was trained to see before a text.
type prefixes struct{ query, document string }

// taskPrefixes finds a model's prefixes by its name, whatever its owner, tag or
// letter case. Ollama leaves it to the caller to add them.
func taskPrefixes(model string) prefixes {
	is := func(family string) bool { return strings.Contains(strings.ToLower(model), family) }
	switch {
	case is("nomic-embed-text"):
		return prefixes{"search_query: ", "search_document: "}
	case is("embeddinggemma"):
		return prefixes{"task: code retrieval | query: ", "title: none | text: "}
	case is("qwen3-embedding"):
		return prefixes{query: "Instruct: Given a question about a code base, retrieve the code that answers it\nQuery:"}
	case is("arctic-embed2"), is("arctic-embed") && is("v2"):
		return prefixes{query: "query: "}
	case is("arctic-embed"), is("mxbai-embed-large"):
		return prefixes{query: "Represent this sentence for searching relevant passages: "}
	}
	return prefixes{}
}
