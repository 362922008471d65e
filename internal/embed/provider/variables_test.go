package provider

import (
	"slices"
	"testing"
)

func TestEveryVariableIsListedAndAPlaceholderIsNoValue(t *testing.T) {
	getenv := func(name string) string {
		if !slices.Contains(SecretVariables, name) && !slices.Contains(OtherVariables, name) {
			t.Errorf("%s is read, but setup would not forward it", name)
		}
		return "$" + name
	}
	for _, name := range []string{"openai", "voyage"} {
		_, err := NewEmbedder(name, "", getenv)
		wantError(t, err, "API_KEY is not set", true)
	}
	for _, name := range []string{"voyage", "cohere"} {
		_, err := NewReranker(name, getenv)
		wantError(t, err, "API_KEY is not set", true)
	}
	if e, err := NewEmbedder("ollama", "", getenv); err != nil || e.Model() != "nomic-embed-text" {
		t.Errorf("got %v, %v", e, err)
	}
}
