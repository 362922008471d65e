package search_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"stele-context/internal/embed"
	"stele-context/internal/embed/provider/providertest"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/indexing"
	"stele-context/internal/tools/status"
	"stele-context/internal/tools/tooltest"
)

// serveProvider starts a stand-in and puts its address and key in the environment. It turns nothing on.
func serveProvider(t *testing.T, name string) *providertest.Server {
	server := providertest.New(t, name, tooltest.Synonyms...)
	for variable, value := range server.Env() {
		t.Setenv(variable, value)
	}
	return server
}

func embeddings(p *tooltest.Project) embed.Status {
	return *p.Ask("index_status", "").Value.(status.IndexStatus).Embeddings
}

func TestAModelFindsCodeThatSharesNoWordWithTheQuestion(t *testing.T) {
	p := tooltest.NewPlant(t)
	p.WantFirst("halt", "", "fts", "No chunk holds")
	tooltest.UseModel(t, "tiny", tooltest.Synonyms...)
	p.WantFirst("halt", "Abort", "hybrid", "closest in meaning")
	p.ReplyHas("search_code", `"query": "shrink"`, `"sources":["vector"]`)
	p.ReplyHas("search_code", `"query": "compress"`, `"sources":["vector","fts"]`)
	p.ReplyHas("code_search", `"query": "greet"`, "func Hello")
	p.ReplyHas("query", `"query": "greet"`, `"search_mode":"hybrid"`, `"source":"vector"`)
	p.ReplyHas("query", `"query": "greet", "search_mode": "keyword"`, `"results":[]`, `"search_mode":"keyword"`)
	p.ReplyHas("query", `"query": "greet", "path_prefix": "flow"`, `"results":[]`)

	p.Restart(nil)
	if s := embeddings(p); s.State != embed.Ready || s.Total != 3 {
		t.Errorf("a new process finds %+v", s)
	}

	p.Write("money.go", "package plant\n\nfunc Bill() {\n\tdue = 4\n}\n")
	p.WantFirst("invoice", "Bill", "hybrid", "")
	p.Write(".stele-context.toml", "search_alpha = 0\n")
	p.WantFirst("invoice", "", "fts", "")
}

func TestASummaryIsFoundByItsMeaning(t *testing.T) {
	p := tooltest.NewPlant(t)
	tooltest.UseModel(t, "tiny", tooltest.Synonyms...)
	p.Ask("store_semantic_summary", fmt.Sprintf(`"chunk_id": %q, "summary": "Sends the bill."`, p.RankedRows(`"query": "Compress"`)[0].ChunkID))
	p.WantFirst("invoice", "Compress", "hybrid", "")
}

func TestTheSummaryOfAnImageIsFoundByItsMeaning(t *testing.T) {
	p := tooltest.NewPlant(t)
	p.Write("scan.png", "x")
	tooltest.UseModel(t, "tiny", tooltest.Synonyms...)
	p.Ask("store_semantic_summary", fmt.Sprintf(`"chunk_id": %q, "summary": "A bill."`, p.RankedRows(`"query": "scan"`)[0].ChunkID))
	p.ReplyHas("query", `"query": "invoice"`, "scan.png")
}

func TestReindexWaitsForASlowProviderToConfirmItsModel(t *testing.T) {
	p := tooltest.NewPlant(t)
	server := serveProvider(t, "ollama")
	t.Setenv("EMBEDDING_PROVIDER", "ollama")
	p.Ask("reindex", "")
	p.Restart(nil)
	server.Stall()
	rounds := 0
	_, err := p.Host.Call(t.Context(), call.Request{Tool: "reindex", EmbeddingProgress: func(int, int) {
		rounds++
		server.Fail(0)
	}})
	if err != nil || rounds < 2 {
		t.Errorf("reindex ended after %d rounds, before the provider had answered: %v", rounds, err)
	}
}

func TestAPlantedGitFileBorrowsNoPermissionToSendCode(t *testing.T) {
	trusted, planted := tooltest.NewPlant(t), tooltest.NewPlant(t)
	trusted.Write(".git/HEAD", "ref: refs/heads/main\n")
	trusted.Write(".git/objects/keep", "")
	planted.Write(".git", "gitdir: "+filepath.Join(trusted.Root, ".git")+"\n")
	serveProvider(t, "openai")
	t.Setenv("EMBEDDING_PROVIDER", "openai")
	trusted.Ask("reindex", "")
	if s := embeddings(planted); s.State != embed.NeedsReindex {
		t.Errorf("got %+v", s)
	}
}

func TestSwitchingModelsMixesNoVectors(t *testing.T) {
	p := tooltest.NewPlant(t)
	tooltest.UseModel(t, "tiny", tooltest.Synonyms...)
	p.WantFirst("halt", "Abort", "hybrid", "")
	// Of the same size, and then under the same name too: an old vector would fit, and be wrong.
	tooltest.UseModel(t, "other", []string{"halt", "hello"}, []string{"compress"}, []string{"abort"}, []string{"bill"})
	p.WantFirst("halt", "Hello", "hybrid", "")
	tooltest.UseModel(t, "other", []string{"halt", "compress"}, []string{"hello"}, []string{"abort"}, []string{"bill"})
	p.WantFirst("halt", "Compress", "hybrid", "")
}

func TestAServerEmbedsInTheBackground(t *testing.T) {
	p := tooltest.NewPlant(t)
	server := serveProvider(t, "ollama")
	t.Setenv("EMBEDDING_PROVIDER", "ollama")
	p.Restart(func(o *call.Options) { o.Server = true })
	server.Stall()
	if s := p.Ask("reindex", "").Value.(indexing.ReindexResult).Embeddings; s.State != embed.Embedding || s.Coverage != 0 {
		t.Fatalf("while the provider stalls: %+v", s)
	}
	p.WantFirst("abort", "Abort", "fts", "goes on in the background")
	server.Fail(0)
	for start := time.Now(); embeddings(p).State != embed.Ready; time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("still %+v", embeddings(p))
		}
	}
	p.WantFirst("halt", "Abort", "hybrid", "")
}

func TestNothingIsSentUntilTheUserNamesAProviderAndReindexes(t *testing.T) {
	for _, name := range []string{"openai", "voyage", "ollama"} {
		t.Run(name, func(t *testing.T) {
			p := tooltest.NewPlant(t)
			server := serveProvider(t, name)
			p.Write(".stellarisrc", "auto_index=true\nembedding_provider="+name+"\nrerank_provider=voyage\n")
			p.Write(".stele-context/config.json", `{"embedding_provider": "`+name+`"}`)
			p.Ask("reindex", "")
			p.WantFirst("abort", "Abort", "fts", "")

			t.Setenv("EMBEDDING_PROVIDER", strings.ToUpper(name))
			p.Restart(nil)
			p.Ask("index", `"paths": ["."]`)
			p.WantFirst("abort", "Abort", "fts", "stele-context reindex")
			if s := embeddings(p); s.State != embed.NeedsReindex || server.Requests() > 0 {
				t.Fatalf("%d requests before reindex, and %+v", server.Requests(), s)
			}

			p.Ask("reindex", "")
			p.WantFirst("halt", "Abort", "hybrid", "")
			if sent := strings.Join(server.Texts(), " "); strings.Contains(sent, "swordfish") || !strings.Contains(sent, "func Compress()") {
				t.Errorf("sent %q", sent)
			}
			for _, dir := range []string{os.Getenv("HOME"), p.Host.Options.StorageDir} {
				filepath.WalkDir(dir, func(file string, _ os.DirEntry, _ error) error {
					if data, _ := os.ReadFile(file); strings.Contains(string(data), providertest.Key) {
						t.Errorf("%s holds the key", file)
					}
					return nil
				})
			}
		})
	}
}

func sentCode(server *providertest.Server, since int) (code []string) {
	return slices.DeleteFunc(server.Texts()[since:], func(text string) bool { return !strings.Contains(text, "\n") })
}

func TestOnlyChangedChunksAreEmbeddedAgain(t *testing.T) {
	p := tooltest.NewPlant(t)
	server := serveProvider(t, "openai")
	t.Setenv("EMBEDDING_PROVIDER", "openai")
	p.Ask("reindex", "")
	before := len(server.Texts())

	p.Restart(nil)
	p.Write("flow.go", "package plant\n\nfunc Bill() {\n\tdue = 4\n}\n\nfunc Abort() {\n\tstate = 3\n}\n")
	p.Write("moved/pack.go", "package plant\n\nfunc Compress() {\n\tsize = 1\n}\n")
	p.Ask("reindex", `"force": true`)
	if sent := sentCode(server, before); len(sent) != 1 || !strings.Contains(sent[0], "func Bill") {
		t.Errorf("sent again: %q", sent)
	}
}

func TestAFailingProviderLeavesKeywordsAndANotice(t *testing.T) {
	p := tooltest.NewPlant(t)
	server := serveProvider(t, "voyage")
	t.Setenv("EMBEDDING_PROVIDER", "voyage")
	server.Fail(http.StatusUnauthorized)
	if s := p.Ask("reindex", "").Value.(indexing.ReindexResult).Embeddings; s.State != embed.Failing || s.Embedded != 0 {
		t.Errorf("refused: %+v", s)
	}
	p.WantFirst("abort", "Abort", "fts", "401")

	server.Fail(0)
	server.Refuse("Hello", http.StatusBadRequest)
	if s := p.Ask("reindex", "").Value.(indexing.ReindexResult).Embeddings; s.State != embed.Ready {
		t.Errorf("healed: %+v", s)
	}
	p.WantFirst("halt", "Abort", "hybrid", "")
	p.WantFirst("Hello", "Hello", "fts", "")

	server.Stall()
	p.WantFirst("compress", "Compress", "fts", "did not answer within")
	requests := server.Requests()
	if p.WantFirst("abort state", "Abort", "fts", "did not answer"); server.Requests() != requests {
		t.Error("the next search waited for the provider again")
	}
}

func TestASettingThatCannotWorkIsNamed(t *testing.T) {
	for value, notice := range map[string]string{"opnai": `"opnai"`, "local": "model pull", "openai": "OPENAI_API_KEY"} {
		p := tooltest.NewPlant(t)
		t.Setenv("OPENAI_API_KEY", "")
		t.Setenv("OPENAI_BASE_URL", "")
		t.Setenv("EMBEDDING_PROVIDER", value)
		p.WantFirst("abort", "Abort", "fts", notice)
		p.ReplyHas("doctor", "", "Search by meaning is not working")
	}
}

func TestARerankerOrdersTheBestResults(t *testing.T) {
	for _, name := range []string{"voyage", "cohere"} {
		p := tooltest.NewPlant(t)
		p.Write("state.go", "package plant\n\nfunc State() {\n\tlook(left, right, above, below, before, after)\n}\n")
		server := serveProvider(t, name)
		t.Setenv("RERANK_PROVIDER", name)
		if p.WantFirst("halt state", "State", "fts", "stele-context reindex"); server.Requests() > 0 {
			t.Errorf("%s was sent code before reindex", name)
		}
		p.Ask("reindex", "")
		p.WantFirst("halt state", "Abort", "fts", "")
		server.Fail(http.StatusServiceUnavailable)
		p.WantFirst("halt state", "State", "fts", "not reranked")
	}
}

func TestRIFPrefersTheChunkThatDefinesWhatIsAskedFor(t *testing.T) {
	p := tooltest.New(t, map[string]string{
		"a.go":        "package a\n\n// Run will drain the queue when told to drain the queue.\nfunc Run(limit, clock int) {\n\tstep(limit)\n}\n",
		"vendor/b.go": "package b\n\nfunc drainQueueNow() {\n\tprintln()\n}\n",
	})
	p.WantFirst("drain queue", "Run", "fts", "")
	p.Restart(func(o *call.Options) { o.Alpha = 0.7 })
	p.WantFirst("drain queue", "drainQueueNow", "fts", "")
}
