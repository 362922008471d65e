package provider

import (
	"cmp"
	"context"
	"strings"
)

const (
	maxQuery   = 2048 // Cohere's limit; Voyage takes 4,000
	scoreBytes = 256  // of one entry in a reply
)

// A Reranker scores documents against a query with one model at one service.
type Reranker struct {
	client *client
	model  string
}

// NewReranker configures the provider called name: voyage or cohere.
func NewReranker(name string, getenv func(string) string) (*Reranker, error) {
	env := environment(getenv)
	var r Reranker
	var err error
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "voyage":
		r.model = cmp.Or(env.get("VOYAGE_RERANK_MODEL"), "rerank-2.5")
		r.client, err = voyageClient(env, "rerank")
	case "cohere":
		r.model = cmp.Or(env.get("COHERE_RERANK_MODEL"), "rerank-v3.5")
		r.client, err = cohereClient(env, "v2/rerank")
	default:
		err = misuse("unknown rerank provider %.40q: use voyage or cohere", name)
	}
	if err != nil {
		return nil, err
	}
	return &r, nil
}

// Name returns the provider's name in lower case.
func (r *Reranker) Name() string { return r.client.name }

// Host returns the host that receives the texts, with its port if it has one.
func (r *Reranker) Host() string { return r.client.url.Host }

// Rerank returns each document's relevance to query, in the order given; higher
// is better. Long texts are cut. A blank document is not sent and scores 0.
func (r *Reranker) Rerank(ctx context.Context, query string, documents []string) ([]float64, error) {
	if query = fit(query, maxQuery); query == "" {
		return nil, misuse("cannot rerank for an empty query")
	}
	// These are Voyage's limits, which count the query once for each document.
	// Cohere's are no tighter. Each pair is scored alone, so batches compare.
	pairs := limits{items: 1000, text: 16_000, request: 600_000}
	scores := make([]float64, len(documents))
	for batch := range pairs.batches(documents, len(query)) {
		// Without top_k or top_n, both services score every document.
		request := map[string]any{"model": r.model, "query": query, "documents": prefixed("", batch)}
		var reply struct {
			Voyage []indexed `json:"data"`
			Cohere []indexed `json:"results"`
		}
		// Some gateways repeat the documents, at up to six bytes of JSON for one.
		limit := replyOverhead + len(batch)*scoreBytes + 6*pairs.request
		if err := r.client.post(ctx, request, &reply, limit, true); err != nil {
			return nil, err
		}
		entries, err := r.client.inOrder(append(reply.Voyage, reply.Cohere...), len(batch))
		if err != nil {
			return nil, err
		}
		for i, entry := range entries {
			if entry.Score == nil {
				return nil, r.client.fail("the reply has a result without a score")
			}
			scores[batch[i].place] = *entry.Score
		}
	}
	return scores, nil
}
