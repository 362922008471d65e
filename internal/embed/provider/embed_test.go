package provider

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"stele-context/internal/embed/provider/providertest"
)

var embedders = []string{"openai", "voyage", "ollama"}

func cosine(a, b []float32) (sum float64) {
	for i := range a {
		sum += float64(a[i]) * float64(b[i])
	}
	return sum
}

func mustEmbed(t *testing.T, e *Embedder, query bool, texts ...string) [][]float32 {
	t.Helper()
	vectors, err := e.Embed(t.Context(), texts, query)
	if err != nil || len(vectors) != len(texts) {
		t.Fatalf("%d vectors for %d texts: %v", len(vectors), len(texts), err)
	}
	return vectors
}

func TestVectorsKeepTheirPlacesAcrossRequests(t *testing.T) {
	for name, requests := range map[string]int{"openai": 2, "voyage": 3, "ollama": 10} {
		t.Run(name, func(t *testing.T) {
			server := providertest.New(t, name, []string{"w7", "Seven"}, []string{"w299", "last"})
			e := mustEmbedder(t, name, "", server.Env())
			texts := make([]string, 300)
			for i := range texts {
				texts[i] = fmt.Sprint("W", i)
			}
			texts[0], texts[100] = "", " \r\n"
			vectors := mustEmbed(t, e, false, texts...)
			if server.Requests() != requests {
				t.Errorf("%d requests, want %d", server.Requests(), requests)
			}
			queries := mustEmbed(t, e, true, "seven", "last")
			for i, v := range vectors {
				if blank := i == 0 || i == 100; blank != (v == nil) {
					t.Fatalf("text %q has %d numbers", texts[i], len(v))
				}
				if v != nil && ((cosine(v, queries[0]) > 0.999) != (i == 7) || (cosine(v, queries[1]) > 0.999) != (i == 299)) {
					t.Errorf("text %d has another's vector", i)
				}
			}
		})
	}
}

func TestBlankTextsSendNothing(t *testing.T) {
	server := providertest.New(t, "ollama")
	e := mustEmbedder(t, "ollama", "", server.Env())
	mustEmbed(t, e, false)
	if v := mustEmbed(t, e, true, "", "\xff"); v[0] != nil || v[1] != nil || server.Requests() != 0 {
		t.Errorf("vectors %v after %d requests", v, server.Requests())
	}
}

func TestLongTextsPassTheLimitsAtTheFirstTry(t *testing.T) {
	for _, name := range embedders {
		server := providertest.New(t, name)
		texts := slices.Repeat([]string{strings.Repeat("語語\xff", 5000)}, 40)
		for _, v := range mustEmbed(t, mustEmbedder(t, name, "", server.Env()), false, texts...) {
			if len(v) != providertest.Dims {
				t.Fatalf("%s: a vector of %d numbers", name, len(v))
			}
		}
		if sent := server.Texts(); len(sent) != 40 || len(sent[0]) < 8000 || strings.ContainsRune(sent[0], utf8.RuneError) {
			t.Errorf("%s: sent %d texts, the first of %d bytes", name, len(sent), len(sent[0]))
		}
	}
}

func TestBatchesHoldEveryTextOnceWithinTheLimits(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		l, extra := limits{items: 1 + random.IntN(5), text: 20, request: 20 + random.IntN(60)}, random.IntN(10)
		texts := make([]string, random.IntN(30))
		var want, got []int
		for i := range texts {
			if texts[i] = strings.Repeat("aé語😀", random.IntN(4)); texts[i] != "" {
				want = append(want, i)
			}
		}
		for batch := range l.batches(texts, extra) {
			size := 0
			for _, it := range batch {
				if len(it.text)+extra > l.text || !utf8.ValidString(it.text) || !strings.HasPrefix(texts[it.place], it.text) {
					t.Fatalf("%q was cut to %q", texts[it.place], it.text)
				}
				size += len(it.text) + extra
				got = append(got, it.place)
			}
			if len(batch) == 0 || len(batch) > l.items || size > l.request {
				t.Fatalf("%d texts of %d bytes under %+v", len(batch), size, l)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("places %v, want %v", got, want)
		}
	}
}

func TestQueriesAndDocumentsAreToldApart(t *testing.T) {
	for _, c := range []struct{ name, model, query, document string }{
		{"openai", "", "x", "x"},
		{"openai", "nomic-ai/Nomic-Embed-Text-v1.5", "search_query: x", "search_document: x"},
		{"voyage", "", "queryx", "documentx"},
		{"ollama", "", "search_query: x", "search_document: x"},
		{"ollama", "embeddinggemma:300m", "task: code retrieval | query: x", "title: none | text: x"},
		{"ollama", "snowflake-arctic-embed2", "query: x", "x"},
		{"ollama", "all-minilm", "x", "x"},
	} {
		var got []string
		e := answered(t, c.name, c.model, func(w http.ResponseWriter, r *http.Request) {
			var request struct {
				Input []string
				Type  string `json:"input_type"`
			}
			if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
				t.Error(err)
			}
			got = append(got, request.Type+request.Input[0])
			fmt.Fprint(w, oneVector)
		})
		mustEmbed(t, e, true, "x")
		mustEmbed(t, e, false, "x")
		if !slices.Equal(got, []string{c.query, c.document}) {
			t.Errorf("%s %s: sent %q", c.name, c.model, got)
		}
	}
}

func TestRefusedTextIsNilAndSparesTheOthers(t *testing.T) {
	for _, name := range embedders {
		for _, status := range []int{http.StatusBadRequest, http.StatusInternalServerError} {
			server := providertest.New(t, name)
			server.Refuse("poison", status)
			e := mustEmbedder(t, name, "", server.Env())
			want := mustEmbed(t, e, false, "a", "", "b", "c", "")
			if got := mustEmbed(t, e, false, "a", "poison", "b", "c", "poison"); !slices.EqualFunc(got, want, slices.Equal) {
				t.Errorf("%s, %d: the other texts' vectors changed", name, status)
			}
			if got := mustEmbed(t, e, false, strings.Repeat("poison ", 500)); got[0] != nil {
				t.Errorf("%s, %d: a refused text alone has a vector", name, status)
			}
		}
	}
}

func TestTextTooLongForASmallServerIsShortened(t *testing.T) {
	var taken int
	e := answered(t, "openai", "", func(w http.ResponseWriter, r *http.Request) {
		if taken = int(r.ContentLength); taken > 1500 {
			http.Error(w, `{"error":{"code":500,"message":"input is too large to process"}}`, 500)
			return
		}
		fmt.Fprint(w, oneVector)
	})
	if v := mustEmbed(t, e, false, strings.Repeat("word ", 1000)); v[0] == nil || taken < 1000 {
		t.Errorf("vector %v from a request of %d bytes", v[0], taken)
	}
}

func TestMissingModelIsAQuickPermanentError(t *testing.T) {
	for _, name := range embedders {
		server := providertest.New(t, name)
		_, err := mustEmbedder(t, name, providertest.MissingModel, server.Env()).Embed(t.Context(), slices.Repeat([]string{"a"}, 128), false)
		wantError(t, err, "model "+providertest.MissingModel, true)
		if server.Requests() > 9 {
			t.Errorf("%s: %d requests", name, server.Requests())
		}
	}
}

func TestOllamaDimsIsAskedForAndChecked(t *testing.T) {
	env := providertest.New(t, "ollama").Env()
	env["OLLAMA_DIMS"] = "64"
	if v := mustEmbed(t, mustEmbedder(t, "ollama", "", env), false, "a"); len(v[0]) != 64 {
		t.Errorf("%d numbers", len(v[0]))
	}
	env["OLLAMA_DIMS"] = "768"
	_, err := mustEmbedder(t, "ollama", "", env).Embed(t.Context(), []string{"a"}, false)
	wantError(t, err, "OLLAMA_DIMS is 768, but the model gives vectors of 256", true)
}

func TestVectorsAreScaledToUnitLength(t *testing.T) {
	e := answered(t, "openai", "", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, oneVector) })
	if v := mustEmbed(t, e, false, "a")[0]; len(v) != 2 || math.Hypot(float64(v[0])-0.6, float64(v[1])-0.8) > 1e-6 {
		t.Errorf("(3, 4) became %v", v)
	}
}

func TestBadRepliesAreErrors(t *testing.T) {
	second := func(entry string) string { return `{"data":[{"index":0,"embedding":[1,2]},` + entry + `]}` }
	for _, c := range []struct{ name, reply, want string }{
		{"openai", `{"data":[]}`, "0 results for 2 texts"},
		{"openai", second(`{"index":0,"embedding":[1,2]}`), "index"},
		{"openai", second(`{"index":2,"embedding":[1,2]}`), "index"},
		{"openai", second(`{"index":-1,"embedding":[1,2]}`), "index"},
		{"openai", second(`{"embedding":[1,2]}`), "index"},
		{"openai", second(`{"index":1}`), "empty"},
		{"openai", second(`{"index":1,"embedding":[0,0]}`), "zero"},
		{"openai", second(`{"index":1,"embedding":[1e200,1]}`), "not finite"},
		{"openai", second(`{"index":1,"embedding":[null,1]}`), "not finite"},
		{"openai", second(`{"index":1,"embedding":[NaN,1]}`), "not the expected JSON"},
		{"openai", second(`{"index":1,"embedding":[1,2,3]}`), "differ in size"},
		{"openai", second(`{"index":1,"embedding":[1` + strings.Repeat(",1", maxDims) + `]}`), "the limit is 8192"},
		{"voyage", `<html>`, "not the expected JSON"},
		{"voyage", strings.Repeat(" ", 1<<20), "larger than"},
		{"ollama", `{"embeddings":[[1,2]]}`, "1 results for 2 texts"},
	} {
		e := answered(t, c.name, "", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, c.reply) })
		_, err := e.Embed(t.Context(), []string{"a", "b"}, false)
		wantError(t, err, c.want, false)
	}
}
