package main

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"slices"
	"strings"
	"sync"
	"testing"
)

// serviceAddresses send every request to the test's own server. The proxy catches a request to a
// default address, should the program stop reading one of the others.
var serviceAddresses = []string{"OPENAI_BASE_URL", "VOYAGE_API_BASE", "OLLAMA_HOST", "CO_API_URL", "HF_ENDPOINT", "HTTPS_PROXY"}

func TestReleasedVariables(t *testing.T) {
	t.Parallel()
	for _, line := range releaseLines(t, "variables.txt") {
		name, _, _ := strings.Cut(line, "=")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := releaseProject(t, "cli")
			s.at = "variables.txt: " + line
			words := s.words(line)
			words, effect := words[:len(words)-1], words[len(words)-1:]
			if s.match(s.observe(words[1:]), effect) == nil {
				s.fatalf("the effect shows without %s, so the line proves nothing", name)
			}
			if seen := s.observe(words); s.match(seen, effect) != nil {
				s.fatalf("%s has lost its effect:\n%.3000s", name, seen)
			}
		})
	}
}

// observe runs assignments and a command, as a shell would. It returns the command's output and
// the requests that it made, all of which are refused.
func (s *script) observe(words []string) string {
	var mu sync.Mutex
	var requests []byte
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, _ := httputil.DumpRequest(r, true) // A request cut short shows as a lost effect.
		mu.Lock()
		defer mu.Unlock()
		requests = append(requests, request...)
		w.WriteHeader(http.StatusUnauthorized)
	}))
	command := slices.IndexFunc(words, func(word string) bool { return !strings.Contains(word, "=") })
	cmd := s.program("stele-context", words[command:]...)
	cmd.Env = slices.Clone(cmd.Env)
	for _, name := range serviceAddresses {
		cmd.Env = append(cmd.Env, name+"="+service.URL)
	}
	for _, assignment := range words[:command] {
		cmd.Env = append(cmd.Env, strings.ReplaceAll(assignment, "$SERVICE", service.URL))
	}
	s.stdin = listingRequests
	_ = s.run(cmd) // Some effects are refusals.
	service.Close()
	return s.stdout + s.stderr + string(requests)
}
