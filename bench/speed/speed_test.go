package speed

import (
	"slices"
	"testing"
)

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
