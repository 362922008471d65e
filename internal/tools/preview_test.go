package tools_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"stele-context/internal/index"
	"stele-context/internal/project"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/tooltest"
)

// holdBuild stands for another process that is building the index, and never gets on.
func holdBuild(t *testing.T, root string) {
	p, err := project.Open(root, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	store, err := index.OpenStore(p)
	if err != nil {
		t.Fatal(err)
	}
	if locked, err := store.TryLock(); !locked {
		t.Fatal("the store was not locked:", err)
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		for beat := 1; t.Context().Err() == nil; beat++ {
			store.Announce(0, 100_000, beat)
			time.Sleep(50 * time.Millisecond)
		}
	}()
	t.Cleanup(func() { <-ended; store.Close(); p.Close() })
}

func TestAnswersDuringABuildAreThoseOfTheIndex(t *testing.T) {
	files := map[string]string{
		"shop/cart.py":  "class Cart:\r\n    def total(self):\r\n        return 1\r\n",
		"shop/till.py":  "def pay(cart):\n    return cart.total()\n",
		"other/cart.py": "def total():\n    pass\n",
		"docs/idea.txt": "nothing\n",
		"plan.ipynb":    `{"cells":[{"cell_type":"code","source":["print(\"total\")"]}],"nbformat":4}`,
		"blob.dat":      "total\x00\x01\x02",
		// So much text is built by one process for all.
		"data.txt": strings.Repeat(strings.Repeat("filler ", 20)+"\n", 32_000),
	}
	built, building := tooltest.New(t, files), tooltest.New(t, files)
	holdBuild(t, building.Root)
	building.Restart(func(o *call.Options) { o.Server, o.StorageDir = true, "" })
	for _, ask := range [][2]string{
		{"code_grep", `"pattern":"tot.l"`},
		{"code_grep", `"pattern":"total","path":"docs"`},
		{"code_grep", `"pattern":"\\(\"total"`},
		{"search_text", `"pattern":"total","glob":"*.py"`},
		{"agent_grep", `"pattern":"TOTAL","ignore_case":true`},
		{"code_read", `"target":["till.py","shop/cart.py:2","Cart.total"]`},
		{"code_read", `"target":"total"`},
		{"get_file_outline", `"file":"shop/cart.py"`},
		{"get_symbol", `"name":"pay"`},
	} {
		got, want := building.Ask(ask[0], ask[1]).Blocks(), built.Ask(ask[0], ask[1]).Blocks()
		if strings.Join(got, "\n") != strings.Join(want, "\n") {
			t.Errorf("%v:\n%s\nwant\n%s", ask, got, want)
		}
	}
	building.Write("shop/new.py", "def refund():\n    pass\n")
	building.ReplyHas("code_grep", `"pattern":"refund"`, "shop/new.py")
	if _, err := building.Try("search_text", `"pattern":"(","regex":true`); err == nil || call.AsError(err).Kind != call.BadArguments {
		t.Errorf("a bad regex gave %v", err)
	}
}

func TestPreparingBuildsOnlyAProjectThatIsKnown(t *testing.T) {
	p := tooltest.New(t, map[string]string{"a.py": "x = 1\n"})
	t.Setenv("CLAUDE_PROJECT_DIR", "")
	t.Chdir(p.Root)
	p.Restart(func(o *call.Options) { o.Server, o.Project, o.StorageDir = true, "", "" })
	isSaved := func() bool {
		found, _ := filepath.Glob(filepath.Join(p.Root, ".stele-context/index/*/snapshot.json"))
		return found != nil
	}
	p.Host.Prepare(true)
	time.Sleep(100 * time.Millisecond)
	if p.Restart(nil); isSaved() {
		t.Fatal("the working directory was indexed, though the client's roots decide")
	}
	p.Host.Prepare(false)
	for deadline := time.Now().Add(time.Minute); !isSaved(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("no index was built")
		}
	}
}
