package embed

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"stele-context/internal/embed/provider"
	"stele-context/internal/project/userconfig"
)

// Local is the provider that runs a model in this process.
const Local = "local"

var remoteProviders = []string{"openai", "voyage", "ollama"}

// A Choice is what the user turned on. A repository's files have no say in it.
type Choice struct {
	Embedder *Embedder
	Reranker *provider.Reranker
	// The problems say why something that was asked for is missing.
	EmbedderProblem, RerankerProblem error
}

// A Chooser follows the environment and the user's configuration. The zero value is ready.
type Chooser struct {
	mu     sync.Mutex
	config userconfig.Config
	choice *Choice
}

// Current returns the same embedder for as long as the configuration stays the same, so a running
// server notices `model use`.
func (c *Chooser) Current() Choice {
	config, err := userconfig.Load()
	if err != nil {
		return Choice{EmbedderProblem: err}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	// A model may have been installed, replaced or removed since.
	if c.choice == nil || config != c.config || c.choice.EmbedderProblem != nil || c.choice.Embedder.replaced() {
		c.config, c.choice = config, new(choose(config, os.Getenv))
	}
	return *c.choice
}

func choose(config userconfig.Config, getenv func(string) string) (choice Choice) {
	setting := func(variable, configured string) string {
		name := strings.ToLower(cmp.Or(strings.TrimSpace(getenv(variable)), strings.TrimSpace(configured)))
		if name == "none" || name == "off" {
			return ""
		}
		return name
	}
	name, modelName := setting("EMBEDDING_PROVIDER", config.EmbeddingProvider), config.EmbeddingModel
	if configured := strings.TrimSpace(config.EmbeddingProvider); configured != "" && !strings.EqualFold(configured, name) {
		modelName = "" // It is another provider's model.
	}
	switch {
	case name == Local:
		choice.Embedder, choice.EmbedderProblem = localEmbedder(modelName)
	case slices.Contains(remoteProviders, name):
		choice.Embedder, choice.EmbedderProblem = remoteEmbedder(name, modelName, getenv)
	case name != "":
		choice.EmbedderProblem = fmt.Errorf("the embedding provider %q is not one of %s, %s and none", name, Local, strings.Join(remoteProviders, ", "))
	}
	if name := setting("RERANK_PROVIDER", config.RerankProvider); name != "" {
		choice.Reranker, choice.RerankerProblem = provider.NewReranker(name, getenv)
	}
	return choice
}
