package providertest

import (
	"net/http"
	"slices"
	"strings"
	"testing"
)

func post(t *testing.T, s *Server, path, key, body string) int {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, s.url+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	req.Header.Set("Authorization", "Bearer "+key)
	req.Header.Set("Content-Type", "application/json")
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	resp.Body.Close()
	return resp.StatusCode
}

func TestServersEnforceTheirRules(t *testing.T) {
	list := func(n, size int) string {
		return "[" + strings.Join(slices.Repeat([]string{`"` + strings.Repeat("a", size) + `"`}, n), ",") + "]"
	}
	for _, c := range []struct {
		name, path, fields string
		status             int
	}{
		{"openai", "/v1/embeddings", `"input":"a"`, 200},
		{"openai", "/v1/embeddings", `"input":["a",""]`, 400},
		{"openai", "/v1/embeddings", `"input":"a","input_type":"query"`, 400},
		{"openai", "/v1/embeddings", `"input":` + list(2049, 1), 400},
		{"openai", "/v1/embeddings", `"input":` + list(1, 8193), 400},
		{"openai", "/v1/embeddings", `"input":` + list(38, 8000), 400},
		{"voyage", "/v1/embeddings", `"input":"a","input_type":"passage"`, 400},
		{"voyage", "/v1/embeddings", `"input":` + list(1001, 1), 400},
		{"voyage", "/v1/embeddings", `"input":` + list(16, 8000), 400},
		{"ollama", "/api/embed", `"input":""`, 200},
		{"ollama", "/api/embed", `"truncate":false,"input":` + list(1, 3000), 400},
		{"voyage", "/v1/rerank", `"query":"q","documents":["a"],"top_k":1`, 200},
		{"voyage", "/v1/rerank", `"query":"q","documents":["a"],"top_n":1`, 400},
		{"voyage", "/v1/rerank", `"query":"q","documents":` + list(40, 15_000), 400},
		{"cohere", "/v2/rerank", `"query":"q","documents":["a"],"top_n":1`, 200},
		{"cohere", "/v2/rerank", `"query":"q","documents":["a"],"top_k":1`, 400},
		{"cohere", "/v2/rerank", `"query":"q","documents":[{"text":"a"}]`, 400},
	} {
		if got := post(t, New(t, c.name), c.path, Key, `{"model":"m",`+c.fields+`}`); got != c.status {
			t.Errorf("%s %.60s: status %d, want %d", c.name, c.fields, got, c.status)
		}
	}
}

func TestRejectedTextsAreRecorded(t *testing.T) {
	s := New(t, "cohere")
	status := post(t, s, "/v2/rerank", "wrong", `{"model":"m","query":"q","documents":["a","b"]}`)
	if status != 401 || !slices.Equal(s.Texts(), []string{"q", "a", "b"}) {
		t.Errorf("status %d, texts %q", status, s.Texts())
	}
}
