package rank

import (
	"os"
	"strings"
	"testing"

	"stele-context/internal/extract"
)

func TestOnlyAQueryAboutTestsAsksForThem(t *testing.T) {
	for text, want := range map[string]bool{
		"tests for the retry loop": true, "retry unit test": true, "where is retry tested": true, "TestRetry": true,
		"test runner startup": false, "Tests whether a path exists": false, "testing client": false,
	} {
		if got := Parse(text).intent().asked&extract.Test != 0; got != want {
			t.Errorf("%q asks for tests: %v", text, got)
		}
	}
}

func TestFocusShowsTheMatchingLines(t *testing.T) {
	q := Parse("needle")
	q.concepts[0].share = 1
	text := strings.Repeat("filler line\n", 50) + "the needle\n" + strings.Repeat("filler line\n", 50)
	got := q.Focus(q.Whole(text, 10), 0, 60)
	if got.First != 60 || got.Lines[0] != "the needle" || len(got.String()) > 60 {
		t.Errorf("got %+v", got)
	}
}

func TestTheManualNamesEveryFeature(t *testing.T) {
	page, err := os.ReadFile("../../../docs/internals/ranking.md")
	if err != nil {
		t.Fatal(err)
	}
	for f, name := range featureNames {
		if name == "" || !strings.Contains(string(page), "`"+name+"`") {
			t.Errorf("feature %d, %q, is not in docs/internals/ranking.md", f, name)
		}
	}
}
