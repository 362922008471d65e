package tools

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
	"stele-context/internal/embed/model/modeltest"
	"stele-context/internal/embed/modelstore"
	"stele-context/internal/embed/provider/providertest"
	"stele-context/internal/project/userconfig"
)

var synonyms = [][]string{{"halt", "abort"}, {"shrink", "compress"}, {"greet", "hello"}, {"invoice", "bill"}}

func newPlant(t *testing.T) *testProject {
	return newTestProject(t, map[string]string{
		"flow.go":   "package plant\n\nfunc Abort() {\n\tstate = 3\n}\n",
		"pack.go":   "package plant\n\nfunc Compress() {\n\tsize = 1\n}\n",
		"wave.go":   "package plant\n\nfunc Hello() {\n\tarm = 2\n}\n",
		".env":      "TOKEN=swordfish\n",
		"owner.pem": "swordfish\n",
	})
}

// useModel installs and chooses a static model.
func useModel(t *testing.T, name string, groups ...[]string) {
	dir := t.TempDir()
	modeltest.WriteStatic(t, dir, groups...)
	if _, err := modelstore.Add(dir, name); err != nil {
		t.Fatal(err)
	}
	if err := userconfig.Set(map[string]string{userconfig.EmbeddingProvider: embed.Local, userconfig.EmbeddingModel: name}); err != nil {
		t.Fatal(err)
	}
}

// serveProvider starts a stand-in and puts its address and key in the environment. It turns nothing on.
func serveProvider(t *testing.T, name string) *providertest.Server {
	server := providertest.New(t, name, synonyms...)
	for variable, value := range server.Env() {
		t.Setenv(variable, value)
	}
	return server
}

// restart stands for a new process on the same stores.
func (p *testProject) restart(change func(*Options)) {
	options := p.host.options
	if change != nil {
		change(&options)
	}
	p.host.Close()
	p.host = NewHost(options)
	p.t.Cleanup(p.host.Close)
}

// wantFirst checks the first name that search_code gives, its mode, and a part of its notices.
func (p *testProject) wantFirst(query, name, mode, notice string) {
	p.t.Helper()
	reply := p.ask("search_code", fmt.Sprintf(`"query": %q`, query))
	listing, notices := reply.Value.(Listing[CodeHit]), strings.Join(reply.Notes.Notices, " ")
	first := ""
	if len(listing.Results) > 0 {
		first = listing.Results[0].Name
	}
	if first != name || listing.SearchMode != mode || !strings.Contains(notices, notice) {
		p.t.Errorf("%q gave %q by %s, with %q; want %q by %s, with %q", query, first, listing.SearchMode, notices, name, mode, notice)
	}
}

func (p *testProject) embeddings() embed.Status {
	return *p.ask("index_status", "").Value.(IndexStatus).Embeddings
}

func TestAModelFindsCodeThatSharesNoWordWithTheQuestion(t *testing.T) {
	p := newPlant(t)
	p.wantFirst("halt", "", "fts", "No chunk holds")
	useModel(t, "tiny", synonyms...)
	p.wantFirst("halt", "Abort", "hybrid", "closest in meaning")
	p.replyHas("search_code", `"query": "shrink"`, `"sources":["vector"]`)
	p.replyHas("search_code", `"query": "compress"`, `"sources":["vector","fts"]`)
	p.replyHas("code_search", `"query": "greet"`, "func Hello")
	p.replyHas("query", `"query": "greet"`, `"search_mode":"hybrid"`, `"source":"vector"`)
	p.replyHas("query", `"query": "greet", "search_mode": "keyword"`, `"results":[]`, `"search_mode":"keyword"`)
	p.replyHas("query", `"query": "greet", "path_prefix": "flow"`, `"results":[]`)

	p.restart(nil)
	if s := p.embeddings(); s.State != embed.Ready || s.Total != 3 {
		t.Errorf("a new process finds %+v", s)
	}

	p.write("money.go", "package plant\n\nfunc Bill() {\n\tdue = 4\n}\n")
	p.wantFirst("invoice", "Bill", "hybrid", "")
	p.write(".stele-context.toml", "search_alpha = 0\n")
	p.wantFirst("invoice", "", "fts", "")
}

func TestASummaryIsFoundByItsMeaning(t *testing.T) {
	p := newPlant(t)
	useModel(t, "tiny", synonyms...)
	p.ask("store_semantic_summary", fmt.Sprintf(`"chunk_id": %q, "summary": "Sends the bill."`, p.rankedRows(`"query": "Compress"`)[0].ChunkID))
	p.wantFirst("invoice", "Compress", "hybrid", "")
}

func TestTheSummaryOfAnImageIsFoundByItsMeaning(t *testing.T) {
	p := newPlant(t)
	p.write("scan.png", "x")
	useModel(t, "tiny", synonyms...)
	p.ask("store_semantic_summary", fmt.Sprintf(`"chunk_id": %q, "summary": "A bill."`, p.rankedRows(`"query": "scan"`)[0].ChunkID))
	p.replyHas("query", `"query": "invoice"`, "scan.png")
}

func TestReindexWaitsForASlowProviderToConfirmItsModel(t *testing.T) {
	p := newPlant(t)
	server := serveProvider(t, "ollama")
	t.Setenv("EMBEDDING_PROVIDER", "ollama")
	p.ask("reindex", "")
	p.restart(nil)
	server.Stall()
	rounds := 0
	_, err := p.host.Call(t.Context(), Request{Tool: "reindex", EmbeddingProgress: func(int, int) {
		rounds++
		server.Fail(0)
	}})
	if err != nil || rounds < 2 {
		t.Errorf("reindex ended after %d rounds, before the provider had answered: %v", rounds, err)
	}
}

func TestAPlantedGitFileBorrowsNoPermissionToSendCode(t *testing.T) {
	trusted, planted := newPlant(t), newPlant(t)
	trusted.write(".git/HEAD", "ref: refs/heads/main\n")
	trusted.write(".git/objects/keep", "")
	planted.write(".git", "gitdir: "+filepath.Join(trusted.root, ".git")+"\n")
	serveProvider(t, "openai")
	t.Setenv("EMBEDDING_PROVIDER", "openai")
	trusted.ask("reindex", "")
	if s := planted.embeddings(); s.State != embed.NeedsReindex {
		t.Errorf("got %+v", s)
	}
}

func TestSwitchingModelsMixesNoVectors(t *testing.T) {
	p := newPlant(t)
	useModel(t, "tiny", synonyms...)
	p.wantFirst("halt", "Abort", "hybrid", "")
	// Of the same size, and then under the same name too: an old vector would fit, and be wrong.
	useModel(t, "other", []string{"halt", "hello"}, []string{"compress"}, []string{"abort"}, []string{"bill"})
	p.wantFirst("halt", "Hello", "hybrid", "")
	useModel(t, "other", []string{"halt", "compress"}, []string{"hello"}, []string{"abort"}, []string{"bill"})
	p.wantFirst("halt", "Compress", "hybrid", "")
}

func TestAServerEmbedsInTheBackground(t *testing.T) {
	p := newPlant(t)
	server := serveProvider(t, "ollama")
	t.Setenv("EMBEDDING_PROVIDER", "ollama")
	p.restart(func(o *Options) { o.Server = true })
	server.Stall()
	if s := p.ask("reindex", "").Value.(ReindexResult).Embeddings; s.State != embed.Embedding || s.Coverage != 0 {
		t.Fatalf("while the provider stalls: %+v", s)
	}
	p.wantFirst("abort", "Abort", "fts", "goes on in the background")
	server.Fail(0)
	for start := time.Now(); p.embeddings().State != embed.Ready; time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatalf("still %+v", p.embeddings())
		}
	}
	p.wantFirst("halt", "Abort", "hybrid", "")
}

func TestNothingIsSentUntilTheUserNamesAProviderAndReindexes(t *testing.T) {
	for _, name := range []string{"openai", "voyage", "ollama"} {
		t.Run(name, func(t *testing.T) {
			p := newPlant(t)
			server := serveProvider(t, name)
			p.write(".stellarisrc", "auto_index=true\nembedding_provider="+name+"\nrerank_provider=voyage\n")
			p.write(".stele-context/config.json", `{"embedding_provider": "`+name+`"}`)
			p.ask("reindex", "")
			p.wantFirst("abort", "Abort", "fts", "")

			t.Setenv("EMBEDDING_PROVIDER", strings.ToUpper(name))
			p.restart(nil)
			p.ask("index", `"paths": ["."]`)
			p.wantFirst("abort", "Abort", "fts", "stele-context reindex")
			if s := p.embeddings(); s.State != embed.NeedsReindex || server.Requests() > 0 {
				t.Fatalf("%d requests before reindex, and %+v", server.Requests(), s)
			}

			p.ask("reindex", "")
			p.wantFirst("halt", "Abort", "hybrid", "")
			if sent := strings.Join(server.Texts(), " "); strings.Contains(sent, "swordfish") || !strings.Contains(sent, "func Compress()") {
				t.Errorf("sent %q", sent)
			}
			for _, dir := range []string{os.Getenv("HOME"), p.host.options.StorageDir} {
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
	p := newPlant(t)
	server := serveProvider(t, "openai")
	t.Setenv("EMBEDDING_PROVIDER", "openai")
	p.ask("reindex", "")
	before := len(server.Texts())

	p.restart(nil)
	p.write("flow.go", "package plant\n\nfunc Bill() {\n\tdue = 4\n}\n\nfunc Abort() {\n\tstate = 3\n}\n")
	p.write("moved/pack.go", "package plant\n\nfunc Compress() {\n\tsize = 1\n}\n")
	p.ask("reindex", `"force": true`)
	if sent := sentCode(server, before); len(sent) != 1 || !strings.Contains(sent[0], "func Bill") {
		t.Errorf("sent again: %q", sent)
	}
}

func TestAFailingProviderLeavesKeywordsAndANotice(t *testing.T) {
	p := newPlant(t)
	server := serveProvider(t, "voyage")
	t.Setenv("EMBEDDING_PROVIDER", "voyage")
	server.Fail(http.StatusUnauthorized)
	if s := p.ask("reindex", "").Value.(ReindexResult).Embeddings; s.State != embed.Failing || s.Embedded != 0 {
		t.Errorf("refused: %+v", s)
	}
	p.wantFirst("abort", "Abort", "fts", "401")

	server.Fail(0)
	server.Refuse("Hello")
	if s := p.ask("reindex", "").Value.(ReindexResult).Embeddings; s.State != embed.Ready {
		t.Errorf("healed: %+v", s)
	}
	p.wantFirst("halt", "Abort", "hybrid", "")
	p.wantFirst("Hello", "Hello", "fts", "")

	server.Stall()
	p.wantFirst("compress", "Compress", "fts", "did not answer within")
	requests := server.Requests()
	if p.wantFirst("abort state", "Abort", "fts", "did not answer"); server.Requests() != requests {
		t.Error("the next search waited for the provider again")
	}
}

func TestASettingThatCannotWorkIsNamed(t *testing.T) {
	for value, notice := range map[string]string{"opnai": `"opnai"`, "local": "model pull", "openai": "OPENAI_API_KEY"} {
		p := newPlant(t)
		t.Setenv("OPENAI_API_KEY", "")
		t.Setenv("OPENAI_BASE_URL", "")
		t.Setenv("EMBEDDING_PROVIDER", value)
		p.wantFirst("abort", "Abort", "fts", notice)
		p.replyHas("doctor", "", "Search by meaning is not working")
	}
}

func TestARerankerOrdersTheBestResults(t *testing.T) {
	for _, name := range []string{"voyage", "cohere"} {
		p := newPlant(t)
		p.write("state.go", "package plant\n\nfunc State() {\n\tlook(left, right, above, below, before, after)\n}\n")
		server := serveProvider(t, name)
		t.Setenv("RERANK_PROVIDER", name)
		if p.wantFirst("halt state", "State", "fts", "stele-context reindex"); server.Requests() > 0 {
			t.Errorf("%s was sent code before reindex", name)
		}
		p.ask("reindex", "")
		p.wantFirst("halt state", "Abort", "fts", "")
		server.Fail(http.StatusServiceUnavailable)
		p.wantFirst("halt state", "State", "fts", "not reranked")
	}
}

func TestRIFPrefersTheChunkThatDefinesWhatIsAskedFor(t *testing.T) {
	p := newTestProject(t, map[string]string{
		"a.go":        "package a\n\n// Run will drain the queue when told to drain the queue.\nfunc Run(limit, clock int) {\n\tstep(limit)\n}\n",
		"vendor/b.go": "package b\n\nfunc drainQueueNow() {\n\tprintln()\n}\n",
	})
	p.wantFirst("drain queue", "Run", "fts", "")
	p.restart(func(o *Options) { o.Alpha = 0.7 })
	p.wantFirst("drain queue", "drainQueueNow", "fts", "")
}
