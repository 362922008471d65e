package provider

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strconv"
	"strings"
)

// An Embedder turns texts into vectors with one model at one service.
type Embedder struct {
	client   *client
	model    string
	dims     int // the size asked for, or 0 for the model's own
	limits   limits
	prefixes prefixes
}

// NewEmbedder configures the provider called name: openai, voyage or ollama.
// The provider's model variable wins over model, and model over the default.
func NewEmbedder(name, model string, getenv func(string) string) (*Embedder, error) {
	env := environment(getenv)
	model = strings.TrimSpace(model)
	var e Embedder
	var err error
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "openai":
		e.model = cmp.Or(env.get("OPENAI_EMBEDDING_MODEL"), model, "text-embedding-3-small")
		// 2,048 items are allowed, but their reply can pass 100 MB.
		e.limits = limits{items: 256, text: 8191, request: 300_000}
		e.prefixes = taskPrefixes(e.model) // a compatible server may run any model
		e.client, err = openAIClient(env, "embeddings")
	case "voyage":
		e.model = cmp.Or(env.get("VOYAGE_MODEL"), model, "voyage-code-3")
		e.limits = limits{items: 128, text: 32_000, request: 120_000} // the lowest of any model
		e.client, err = voyageClient(env, "embeddings")
	case "ollama":
		e.model = cmp.Or(env.get("OLLAMA_MODEL"), model, "nomic-embed-text")
		// Ollama sets no limits. These keep a request short on a CPU.
		e.limits = limits{items: 32, text: 8191, request: 32_000}
		e.prefixes = taskPrefixes(e.model)
		if e.dims, err = ollamaDims(env.get("OLLAMA_DIMS")); err == nil {
			e.client, err = ollamaClient(env, "api/embed")
		}
	default:
		err = misuse("unknown embedding provider %.40q: use openai, voyage or ollama", name)
	}
	if err != nil {
		return nil, err
	}
	return &e, nil
}

func ollamaDims(value string) (int, error) {
	if value == "" {
		return 0, nil
	}
	dims, err := strconv.Atoi(value)
	if err != nil || dims < 1 || dims > maxDims {
		return 0, misuse("OLLAMA_DIMS is %.40q: use a number from 1 to %d, or unset it for the model's own size", value, maxDims)
	}
	return dims, nil
}

// Name returns the provider's name in lower case.
func (e *Embedder) Name() string { return e.client.name }

// Model returns the model's name as it is sent.
func (e *Embedder) Model() string { return e.model }

// Host returns the host that receives the texts, with its port if it has one.
func (e *Embedder) Host() string { return e.client.url.Host }

// Space names the vector space: vectors are comparable only under equal names.
// The address is hashed, because a gateway's path or query may hold a token.
func (e *Embedder) Space() string {
	at := e.client.url
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %d %q",
		strings.ToLower(at.Host), strings.TrimPrefix(at.Path, "/"), at.RawQuery, e.dims, e.prefixes))
	return fmt.Sprintf("%s/%s/%x", e.Name(), e.model, sum[:8])
}
