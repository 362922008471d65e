package provider

import (
	"strings"
	"testing"
)

type vars map[string]string

func (v vars) get(name string) string { return v[name] }

func mustEmbedder(t *testing.T, name, model string, env vars) *Embedder {
	t.Helper()
	e, err := NewEmbedder(name, model, env.get)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func wantError(t *testing.T, err error, part string, permanent bool) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) || Permanent(err) != permanent {
		t.Fatalf("error %v (permanent %t), want one with %q (permanent %t)", err, Permanent(err), part, permanent)
	}
}

// configure builds a client and sends nothing.
func configure(service string, env vars) (c *client, model string, err error) {
	if name, ok := strings.CutPrefix(service, "rerank "); ok {
		r, err := NewReranker(name, env.get)
		if err != nil {
			return nil, "", err
		}
		return r.client, r.model, nil
	}
	e, err := NewEmbedder(service, "", env.get)
	if err != nil {
		return nil, "", err
	}
	return e.client, e.Model(), nil
}

func TestVariablesChooseAddressModelAndKey(t *testing.T) {
	for _, c := range []struct {
		service         string
		env             vars
		url, model, key string
	}{
		{"openai", vars{"OPENAI_API_KEY": "k"}, "https://api.openai.com/v1/embeddings", "text-embedding-3-small", "k"},
		{" OpenAI\r", vars{"OPENAI_API_KEY": "\"k\"\r\n", "OPENAI_EMBEDDING_MODEL": "m\r"}, "https://api.openai.com/v1/embeddings", "m", "k"},
		{"openai", vars{"OPENAI_BASE_URL": "http://box:8/v1/?v=2"}, "http://box:8/v1/embeddings?v=2", "text-embedding-3-small", ""},
		{"voyage", vars{"VOYAGE_API_KEY": "pa-k"}, "https://api.voyageai.com/v1/embeddings", "voyage-code-3", "pa-k"},
		{"voyage", vars{"VOYAGE_API_KEY": "al-k", "VOYAGE_MODEL": "m"}, "https://ai.mongodb.com/v1/embeddings", "m", "al-k"},
		{"ollama", vars{"OLLAMA_API_KEY": "k"}, "http://127.0.0.1:11434/api/embed", "nomic-embed-text", ""},
		{"ollama", vars{"OLLAMA_API_KEY": "k", "OLLAMA_HOST": "ollama.com"}, "https://ollama.com:443/api/embed", "nomic-embed-text", "k"},
		{"rerank voyage", vars{"VOYAGE_API_KEY": "k"}, "https://api.voyageai.com/v1/rerank", "rerank-2.5", "k"},
		{"rerank voyage", vars{"VOYAGE_API_KEY": "k", "VOYAGE_RERANK_MODEL": "m"}, "https://api.voyageai.com/v1/rerank", "m", "k"},
		{"rerank cohere", vars{"COHERE_API_KEY": "k"}, "https://api.cohere.com/v2/rerank", "rerank-v3.5", "k"},
		{"rerank Cohere", vars{"CO_API_KEY": "co", "COHERE_API_KEY": "k", "COHERE_RERANK_MODEL": "m"}, "https://api.cohere.com/v2/rerank", "m", "co"},
	} {
		got, model, err := configure(c.service, c.env)
		if err != nil {
			t.Fatalf("%s %v: %v", c.service, c.env, err)
		}
		if got.url.String() != c.url || model != c.model || got.key != c.key {
			t.Errorf("%s %v: got %s, model %q, key %q", c.service, c.env, got.url, model, got.key)
		}
	}
}

func TestModelVariableWinsOverArgument(t *testing.T) {
	if got := mustEmbedder(t, "ollama", "given", nil).Model(); got != "given" {
		t.Errorf("without the variable: %q", got)
	}
	if got := mustEmbedder(t, "ollama", "given", vars{"OLLAMA_MODEL": "set"}).Model(); got != "set" {
		t.Errorf("with the variable: %q", got)
	}
}

func TestBadConfigurationNamesItsCause(t *testing.T) {
	for _, c := range []struct {
		service string
		env     vars
		want    string
	}{
		{"openai", nil, "OPENAI_API_KEY is not set"},
		{"openai", vars{"OPENAI_BASE_URL": "https://api.openai.com/v1"}, "OPENAI_API_KEY is not set"},
		{"openai", vars{"OPENAI_API_KEY": "Bearer hunter2"}, "OPENAI_API_KEY holds a space"},
		{"openai", vars{"OPENAI_BASE_URL": "localhost:8080/v1"}, "OPENAI_BASE_URL is not an address"},
		{"openai", vars{"OPENAI_BASE_URL": "http://me:hunter2@box:x"}, "OPENAI_BASE_URL is not an address"},
		{"voyage", vars{"OPENAI_API_KEY": "k"}, "VOYAGE_API_KEY is not set"},
		{"ollama", vars{"OLLAMA_HOST": "ollama.com"}, "OLLAMA_API_KEY is not set"},
		{"ollama", vars{"OLLAMA_HOST": "http://me:hunter2@box"}, "OLLAMA_HOST is not an address"},
		{"ollama", vars{"OLLAMA_HOST": "ftp://box"}, "OLLAMA_HOST is not an address"},
		{"ollama", vars{"OLLAMA_DIMS": "0"}, "OLLAMA_DIMS"},
		{"ollama", vars{"OLLAMA_DIMS": "many"}, "OLLAMA_DIMS"},
		{"cohere", nil, "use openai, voyage or ollama"},
		{"rerank cohere", nil, "COHERE_API_KEY is not set"},
		{"rerank ollama", nil, "use voyage or cohere"},
	} {
		_, _, err := configure(c.service, c.env)
		wantError(t, err, c.want, true)
		if strings.Contains(err.Error(), "hunter2") {
			t.Errorf("a secret shows in %q", err)
		}
	}
}

func TestOllamaHostIsReadAsOllamaReadsIt(t *testing.T) {
	for value, want := range map[string]string{
		"":                   "http://127.0.0.1:11434",
		" box ":              "http://box:11434",
		"'10.0.0.5'":         "http://10.0.0.5:11434",
		"[::1]":              "http://[::1]:11434",
		"::1":                "http://[::1]:11434",
		"box:1234":           "http://box:1234",
		":1234":              "http://127.0.0.1:1234",
		"box:70000":          "http://box:11434",
		"box:x":              "http://box:11434",
		"http://box":         "http://box:80",
		"HTTPS://Box":        "https://box:443",
		"https://box/prefix": "https://box:443/prefix",
		"http://box:1/":      "http://box:1",
		"0.0.0.0":            "http://127.0.0.1:11434",
		"::":                 "http://[::1]:11434",
		"[::]:9":             "http://[::1]:9",
	} {
		if got := mustEmbedder(t, "ollama", "", vars{"OLLAMA_HOST": value}).client.url.String(); got != want+"/api/embed" {
			t.Errorf("%q gives %s, want %s", value, got, want)
		}
	}
}

func TestSpaceSeparatesVectorsAndHoldsNoSecret(t *testing.T) {
	gateway := func(address, key string) *Embedder {
		return mustEmbedder(t, "openai", "m", vars{"OPENAI_BASE_URL": address, "OPENAI_API_KEY": key})
	}
	seen := map[string]bool{}
	for _, e := range []*Embedder{
		gateway("http://a/v1", "hunter2"),
		gateway("http://a:1/v1", ""),
		gateway("http://me:hunter2@b/v1", ""),
		gateway("http://a/hunter2/v1", ""),
		gateway("http://a/v1?deployment=hunter2", ""),
		mustEmbedder(t, "voyage", "m", vars{"VOYAGE_API_BASE": "http://a/v1", "VOYAGE_API_KEY": "hunter2"}),
		mustEmbedder(t, "ollama", "m", nil),
		mustEmbedder(t, "ollama", "n", nil),
		mustEmbedder(t, "ollama", "m", vars{"OLLAMA_DIMS": "64"}),
	} {
		if seen[e.Space()] || strings.Contains(e.Space()+e.Host(), "hunter2") {
			t.Errorf("space %q at %q is repeated or holds a secret", e.Space(), e.Host())
		}
		seen[e.Space()] = true
	}
	if a, b := gateway("http://a/v1", "one").Space(), gateway("http://me:pw@A/v1/", "two").Space(); a != b {
		t.Errorf("new credentials changed the space from %q to %q", a, b)
	}
}
