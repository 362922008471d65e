// Package providertest runs loopback stand-ins for the embedding and reranking
// services. Each enforces its service's documented rules, counting every byte
// as a token, which is the worst case.
package providertest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// Key is the only key that the servers accept.
const Key = "pk-7Qw3Zx9Lm2Vb8Nc4Rt6Yh1Jd"

// A Server stands in for one service. It is safe for concurrent use.
type Server struct {
	name   string
	url    string
	groups map[string]string // a word's synonym group, named by its first word

	mu       sync.Mutex
	texts    []string
	requests int
	status   int            // answers every request, unless 0
	stalled  chan struct{}  // closed when the stall ends; nil without one
	refused  map[string]int // the status for a request that has this part
}

// A rejection is a reply that reports an error.
type rejection struct {
	status  int
	message string
}

func invalid(format string, args ...any) *rejection {
	return &rejection{http.StatusBadRequest, fmt.Sprintf(format, args...)}
}

// New starts the service called name (openai, voyage, ollama or cohere) until
// the test ends. It embeds a text as the bag of its lower-cased words, with one
// direction for each group of synonyms, and reranks by the same similarity.
func New(t testing.TB, name string, synonyms ...[]string) *Server {
	t.Helper()
	s := &Server{name: name, groups: map[string]string{}, refused: map[string]int{}}
	for _, group := range synonyms {
		for _, word := range group {
			s.groups[strings.ToLower(word)] = strings.ToLower(group[0])
		}
	}
	mux := http.NewServeMux()
	switch name {
	case "openai":
		mux.Handle("POST /v1/embeddings", s.handler(s.openAIEmbed))
	case "voyage":
		mux.Handle("POST /v1/embeddings", s.handler(s.voyageEmbed))
		mux.Handle("POST /v1/rerank", s.handler(s.voyageRerank))
	case "ollama":
		mux.Handle("POST /api/embed", s.handler(s.ollamaEmbed))
	case "cohere":
		mux.Handle("POST /v2/rerank", s.handler(s.cohereRerank))
	default:
		t.Fatalf("providertest: unknown service %q", name)
	}
	server := httptest.NewServer(mux)
	s.url = server.URL
	t.Cleanup(func() {
		s.Fail(http.StatusServiceUnavailable) // Close waits for stalled requests
		server.Close()
	})
	return s
}

// Env returns the address and key variables that point a client at the server.
// It leaves out EMBEDDING_PROVIDER and RERANK_PROVIDER, which turn one on.
func (s *Server) Env() map[string]string {
	switch s.name {
	case "openai":
		return map[string]string{"OPENAI_BASE_URL": s.url + "/v1", "OPENAI_API_KEY": Key}
	case "voyage":
		return map[string]string{"VOYAGE_API_BASE": s.url + "/v1", "VOYAGE_API_KEY": Key}
	case "cohere":
		return map[string]string{"CO_API_URL": s.url, "CO_API_KEY": Key}
	}
	return map[string]string{"OLLAMA_HOST": s.url}
}

// Texts returns every input, query and document received so far, as sent and
// in order, those of failed and stalled requests included.
func (s *Server) Texts() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.texts)
}

// Requests returns how many requests have arrived.
func (s *Server) Requests() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.requests
}

// Fail ends a stall and answers every request with status; 0 heals the server.
// A failure asks for no pause before a retry, so that tests do not sleep.
func (s *Server) Fail(status int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.status = status
	if s.stalled != nil {
		close(s.stalled)
		s.stalled = nil
	}
}

// Stall holds every request until its client gives up or Fail is called.
func (s *Server) Stall() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stalled == nil {
		s.stalled = make(chan struct{})
	}
}

// Refuse answers with status any request that has part in one of its texts; 0 takes it again.
func (s *Server) Refuse(part string, status int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refused[part] = status
}

func (s *Server) handler(endpoint func(body []byte) (any, *rejection)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return
		}
		texts := textsOf(body)
		if stalled := s.record(texts); stalled != nil {
			select {
			case <-stalled:
			case <-r.Context().Done():
				return
			}
		}
		var reply any
		bad := s.admit(r.Header, texts)
		if bad == nil {
			reply, bad = endpoint(body)
		}
		w.Header().Set("Content-Type", "application/json")
		if bad != nil {
			w.Header().Set("Retry-After", "0")
			w.WriteHeader(bad.status)
			reply = s.errorBody(bad.message)
		}
		_ = json.NewEncoder(w).Encode(reply) // the client may have left
	}
}

// textsOf finds the texts of any request, valid or not.
func textsOf(body []byte) []string {
	var request struct{ Input, Query, Documents oneOrMany }
	_ = json.Unmarshal(body, &request) // the endpoint rejects what is malformed
	return slices.Concat(request.Input, request.Query, request.Documents)
}

func (s *Server) record(texts []string) (stalled chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests++
	s.texts = append(s.texts, texts...)
	return s.stalled
}

// admit applies the rules that all endpoints share. Its messages echo the key, as real ones may.
func (s *Server) admit(header http.Header, texts []string) *rejection {
	s.mu.Lock()
	defer s.mu.Unlock()
	auth := header.Get("Authorization")
	switch {
	case s.status != 0:
		return &rejection{s.status, "failing on purpose " + auth}
	case s.name != "ollama" && auth != "Bearer "+Key:
		return &rejection{http.StatusUnauthorized, "incorrect key: " + auth}
	case s.name != "ollama" && header.Get("Content-Type") != "application/json":
		return invalid("the body is not declared as JSON")
	}
	for part, status := range s.refused {
		if status != 0 && slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, part) }) {
			return &rejection{status, "a text is refused"}
		}
	}
	return nil
}

func (s *Server) errorBody(message string) map[string]any {
	switch s.name {
	case "openai":
		return map[string]any{"error": map[string]any{"message": message, "type": "invalid_request_error", "param": nil, "code": nil}}
	case "voyage":
		return map[string]any{"detail": message}
	case "cohere":
		return map[string]any{"message": message}
	}
	return map[string]any{"error": message}
}
