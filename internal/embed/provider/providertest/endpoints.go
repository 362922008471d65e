package providertest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"slices"
)

// MissingModel is the one model name that no server has.
const MissingModel = "missing-model"

// oneOrMany is a string or a list of strings.
type oneOrMany []string

func (m *oneOrMany) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]string)(m))
}

// decode rejects a field that the service does not document, or one of the wrong type.
func (s *Server) decode(body []byte, request any, model *string) *rejection {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	switch err := decoder.Decode(request); {
	case err != nil:
		return invalid("%v", err)
	case *model == "":
		return invalid("model is required")
	case *model == MissingModel && s.name == "voyage":
		return invalid("model %s is not supported", *model)
	case *model == MissingModel:
		return &rejection{http.StatusNotFound, "model " + *model + " not found"}
	}
	return nil
}

// within checks the number of texts and their tokens, each charged extra more.
func within(texts []string, maxTexts, maxTokens, extra int) *rejection {
	tokens := 0
	for _, text := range texts {
		tokens += len(text) + extra
	}
	switch {
	case len(texts) == 0 || len(texts) > maxTexts:
		return invalid("%d texts; the limits are 1 and %d", len(texts), maxTexts)
	case slices.Contains(texts, ""):
		return invalid("a text is empty")
	case tokens > maxTokens:
		return invalid("%d tokens; the limit is %d", tokens, maxTokens)
	}
	return nil
}

func anyLonger(texts []string, tokens int) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return len(text) > tokens })
}

func (s *Server) openAIEmbed(body []byte) (any, *rejection) {
	var r struct {
		Model, User string
		Input       oneOrMany
		Dimensions  int
	}
	if bad := cmp.Or(s.decode(body, &r, &r.Model), within(r.Input, 2048, 300_000, 0)); bad != nil {
		return nil, bad
	}
	if anyLonger(r.Input, 8192) {
		return nil, invalid("a text has more than 8192 tokens")
	}
	return s.shuffled(r.Model, r.Input, r.Dimensions), nil
}

func (s *Server) voyageEmbed(body []byte) (any, *rejection) {
	var r struct {
		Model      string
		Input      oneOrMany
		InputType  string `json:"input_type"`
		Dimensions int    `json:"output_dimension"`
		Truncation *bool
	}
	if bad := cmp.Or(s.decode(body, &r, &r.Model), within(r.Input, 1000, 120_000, 0)); bad != nil {
		return nil, bad
	}
	if !slices.Contains([]string{"", "query", "document"}, r.InputType) {
		return nil, invalid("input_type must be query or document")
	}
	if r.Truncation != nil && !*r.Truncation && anyLonger(r.Input, 32_000) {
		return nil, invalid("a text has more than 32000 tokens")
	}
	return s.shuffled(r.Model, r.Input, r.Dimensions), nil
}

// shuffled lists the vectors out of order, which only their indexes undo.
func (s *Server) shuffled(model string, texts []string, dims int) map[string]any {
	var data []map[string]any
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(texts)) {
		data = append(data, map[string]any{"object": "embedding", "index": i, "embedding": s.vector(texts[i], dims)})
	}
	return map[string]any{"object": "list", "model": model, "data": data}
}

func (s *Server) ollamaEmbed(body []byte) (any, *rejection) {
	const context = 2048
	var r struct {
		Model      string
		Input      oneOrMany
		Dimensions int
		Truncate   *bool
		KeepAlive  any `json:"keep_alive"`
		Options    any
	}
	if bad := s.decode(body, &r, &r.Model); bad != nil {
		return nil, bad
	}
	if r.Truncate != nil && !*r.Truncate && anyLonger(r.Input, context) {
		return nil, invalid("the input length exceeds the context length")
	}
	vectors := [][]float64{}
	if !slices.Equal(r.Input, []string{""}) {
		for _, text := range r.Input {
			vectors = append(vectors, s.vector(text[:min(len(text), context)], r.Dimensions))
		}
	}
	return map[string]any{"model": r.Model, "embeddings": vectors}, nil
}

func (s *Server) voyageRerank(body []byte) (any, *rejection) {
	var r struct {
		Model, Query string
		Documents    []string
		TopK         int `json:"top_k"`
		Truncation   *bool
	}
	if bad := cmp.Or(s.decode(body, &r, &r.Model), within([]string{r.Query}, 1, 4000, 0), within(r.Documents, 1000, 600_000, len(r.Query))); bad != nil {
		return nil, bad
	}
	if r.Truncation != nil && !*r.Truncation && anyLonger(r.Documents, 16_000-len(r.Query)) {
		return nil, invalid("the query and a document have more than 16000 tokens")
	}
	return map[string]any{"object": "list", "model": r.Model, "data": s.ranked(r.Query, r.Documents, r.TopK)}, nil
}

func (s *Server) cohereRerank(body []byte) (any, *rejection) {
	var r struct {
		Model, Query string
		Documents    []string
		TopN         int `json:"top_n"`
	}
	if bad := cmp.Or(s.decode(body, &r, &r.Model), within([]string{r.Query}, 1, 2048, 0), within(r.Documents, 10_000, len(body), 0)); bad != nil {
		return nil, bad
	}
	return map[string]any{"id": "1", "results": s.ranked(r.Query, r.Documents, r.TopN)}, nil
}

type result struct {
	Index int     `json:"index"`
	Score float64 `json:"relevance_score"`
}

// ranked lists the top documents, or all if top is 0, best first. A score is
// the cosine moved into the range from 0 to 1.
func (s *Server) ranked(query string, documents []string, top int) []result {
	asked := s.vector(query, Dims)
	results := make([]result, len(documents))
	for i, document := range documents {
		results[i] = result{i, min((1+dot(asked, s.vector(document, Dims)))/2, 1)}
	}
	slices.SortStableFunc(results, func(a, b result) int { return cmp.Compare(b.Score, a.Score) })
	if top > 0 && top < len(results) {
		results = results[:top]
	}
	return results
}
