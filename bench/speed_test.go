package main

import (
	"slices"
	"testing"
	"time"
)

func TestARowComparesMediansWithItsTarget(t *testing.T) {
	const ms = time.Millisecond
	r := race{ours: []time.Duration{900 * ms, 10 * ms, 30 * ms}, peer: []time.Duration{70 * ms, 50 * ms}}
	got := markdownTable([][]string{r.row("a", "rg", 0.5), r.row("b", "rg", 0.49), r.row("c", "rg", 0)})
	want := `| a   | 30.0 ms | rg 60.0 ms | 0.500 | 0.5  | met    |
| --- | ------- | ---------- | ----- | ---- | ------ |
| b   | 30.0 ms | rg 60.0 ms | 0.500 | 0.49 | missed |
| c   | 30.0 ms | rg 60.0 ms | 0.500 |      |        |
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestQueriesUseTheNameItsWordsAndItsComment(t *testing.T) {
	const source = "// Unrelated.\n\n// parseHeader reads one line\n// of a request.\nfunc parseHeader() {}\n"
	s := subject{name: "parseHeader", comment: commentAbove(source, 5, "parseHeader")}
	if got, want := s.queries(), []string{"parseHeader", "parse header", "reads one line of a request."}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMatchesInPathsAreNotCounted(t *testing.T) {
	if got := countMatches("./walk/walk.go:walk(walk)\n./a.go:x: walk\n", "walk"); got != 3 {
		t.Errorf("counted %d, want 3", got)
	}
}
