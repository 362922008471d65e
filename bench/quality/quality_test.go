package quality

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

func TestNDCGCreditsEachTargetAtItsFirstHit(t *testing.T) {
	a, b := hit{Path: "a.py", First: 1, Last: 9}, hit{Path: "b.py"}
	for _, c := range []struct {
		name, targets string
		hits          []hit
		want          float64
	}{
		{"first", `["src/a.py"]`, []hit{a, b}, 1},
		{"third", `["src/a.py"]`, []hit{b, b, a}, 0.5},
		{"a repeat gains nothing", `["a.py", "c.py"]`, []hit{a, a}, 1 / (1 + 1/math.Log2(3))},
		{"part of a name", `["src/data.py"]`, []hit{a}, 0},
		{"lines overlap", `[{"path": "a.py", "start_line": 9, "end_line": 20}]`, []hit{a}, 1},
		{"lines apart", `[{"path": "a.py", "start_line": 10, "end_line": 20}]`, []hit{a}, 0},
		{"eleventh", `["a.py"]`, []hit{b, b, b, b, b, b, b, b, b, b, a}, 0},
	} {
		var targets []span
		if err := json.Unmarshal([]byte(c.targets), &targets); err != nil {
			t.Fatal(err)
		}
		if got := coverRule(bySuffix).ndcg(c.hits, targets); math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestFullPathsTellNamesakesApart(t *testing.T) {
	h, covers := hit{Path: "app.py"}, byFullPath("src")
	if !covers(h, span{Path: "src/app.py"}) || covers(h, span{Path: "src/core/app.py"}) {
		t.Error("app.py under src should cover src/app.py alone")
	}
}

func TestEachRepositoryWeighsTheSame(t *testing.T) {
	m := repoMeans{}
	m.add("a", 1)
	m.add("a", 1)
	m.add("b", 0)
	if m.value() != 0.5 {
		t.Errorf("got %v, want 0.5", m)
	}
}

func TestCodeIsNotTakenForAHeading(t *testing.T) {
	got := shownChunks("my dir/a.go:3-4 F (trimmed from 1-9)\nb.go:1-2\n}\n\nc.go:7-7\nx")
	if want := []hit{{Path: "my dir/a.go", First: 3, Last: 4}, {Path: "c.go", First: 7, Last: 7}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestRipgrepPaysForWhatItReadsUpToTheRightFile(t *testing.T) {
	words := grepWords("How are cookies signed in readFiles")
	if got := fmt.Sprint(words); got != "[cooki sign readfiles]" {
		t.Fatalf("words are %s", got)
	}
	files := parseGrep("./a\x001:cookie cookie Cookie\n./b\x002:sign\n./b\x003:cookie\n", words)
	for _, f := range files {
		f.size = 1000
	}
	right := func(hits ...hit) bool { return hits[0].Path == "b" }
	for i, bytes := range []int64{2 + 1000 + 2 + 1000, 2 + 1000, 2 + 7 + 9, 2 + 7} {
		if got := grepAgents[i].spend(files, right); got != (spend{bytes, true}) {
			t.Errorf("%s: got %v, want %d bytes", grepAgents[i].name, got, bytes)
		}
	}
}

func TestATypoChangesOnlyTheLongestWord(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 200 {
		got := withTypo("où the committee met", random)
		if got == "où the committee met" || !strings.HasPrefix(got, "où the c") || !strings.HasSuffix(got, " met") {
			t.Fatalf("got %q", got)
		}
	}
}
