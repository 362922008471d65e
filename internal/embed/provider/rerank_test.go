package provider

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"stele-context/internal/embed/provider/providertest"
)

func mustReranker(t *testing.T, name string, env vars) *Reranker {
	t.Helper()
	r, err := NewReranker(name, env.get)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestScoresComeInInputOrder(t *testing.T) {
	for _, name := range []string{"voyage", "cohere"} {
		server := providertest.New(t, name, []string{"login", "authenticate"})
		documents := append(slices.Repeat([]string{"draw chart"}, 1001), "", "authenticate user")
		documents[3] = "delete user"
		scores, err := mustReranker(t, name, server.Env()).Rerank(t.Context(), "user login", documents)
		if err != nil || len(scores) != len(documents) || server.Requests() != 2 {
			t.Fatalf("%s: %d scores in %d requests: %v", name, len(scores), server.Requests(), err)
		}
		if scores[1002] <= scores[3] || scores[3] <= scores[0] || scores[0] != scores[1000] || scores[1001] != 0 {
			t.Errorf("%s: scores %v ... %v", name, scores[:4], scores[1000:])
		}
	}
}

func TestRerankCutsToTheLimits(t *testing.T) {
	for _, name := range []string{"voyage", "cohere"} {
		server := providertest.New(t, name)
		long := strings.Repeat("é", 20_000)
		scores, err := mustReranker(t, name, server.Env()).Rerank(t.Context(), long, slices.Repeat([]string{long}, 40))
		if err != nil || len(scores) != 40 || slices.Contains(scores, 0) {
			t.Errorf("%s: scores %v: %v", name, scores, err)
		}
	}
}

func TestRerankSendsNothingWithoutQueryOrDocuments(t *testing.T) {
	server := providertest.New(t, "cohere")
	r := mustReranker(t, "cohere", server.Env())
	_, err := r.Rerank(t.Context(), " ", []string{"a"})
	wantError(t, err, "empty query", true)
	if scores, err := r.Rerank(t.Context(), "q", nil); err != nil || len(scores) != 0 || server.Requests() != 0 {
		t.Errorf("scores %v after %d requests: %v", scores, server.Requests(), err)
	}
}

func TestBadRerankRepliesAreErrors(t *testing.T) {
	for reply, want := range map[string]string{
		`{"results":[]}`: "0 results for 1",
		`{"results":[{"index":1,"relevance_score":0.5}]}`: "index",
		`{"results":[{"index":0}]}`:                       "without a score",
	} {
		r := mustReranker(t, "cohere", vars{"CO_API_URL": "http://127.0.0.1:1", "CO_API_KEY": "key"})
		r.client.http.Transport = inMemory(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, reply) })
		_, err := r.Rerank(t.Context(), "q", []string{"a"})
		wantError(t, err, want, false)
	}
}
