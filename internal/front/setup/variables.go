package setup

import (
	"slices"

	"stele-context/internal/embed/provider"
)

var (
	// serverVariables change what any server does.
	serverVariables = []string{
		"EMBEDDING_PROVIDER", "RERANK_PROVIDER", "STELE_CONTEXT_STORAGE_DIR", "STELE_PROJECT", "KALPANA_PROJECT",
		modeVariable, "STELE_TOOLS", "STELE_DISABLE", "STELLARIS_CONTEXT_WINDOW",
	}
	// allVariables adds those that matter only once a provider is chosen.
	allVariables = slices.Concat(serverVariables, provider.SecretVariables, provider.OtherVariables)
)

// stripped returns the variables that the client would keep from the server of that entry.
func (c Client) stripped(e *entry) []string {
	return slices.DeleteFunc(slices.Clone(c.strips), func(name string) bool { return slices.Contains(e.variables, name) })
}

// forward has the entry in text pass on, by name, the variables that the client would strip.
func (c Client) forward(text string, change *Change) (string, error) {
	e, err := c.format.read(text)
	if e == nil {
		return text, err
	}
	if change.Forwards = c.stripped(e); len(change.Forwards) == 0 {
		return text, nil
	}
	return c.format.forward(text, change.Forwards)
}

// lostVariables returns those that are set here and matter, but would not reach the entry's server.
func (m Machine) lostVariables(c Client, e *entry) []string {
	return slices.DeleteFunc(c.stripped(e), func(name string) bool {
		return m.Getenv(name) == "" || !m.UsesProvider && !slices.Contains(serverVariables, name)
	})
}
