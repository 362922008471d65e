package rank

import (
	"fmt"
	"strings"
	"testing"
)

func TestRerankOrdersTheScoredResultsAndCapsTheRest(t *testing.T) {
	for want, scores := range map[string][]float64{
		"b1 a0.25 c0.25": {1, 4},
		"b1 a0 c0":       {-1, 4},
		"a1 b1 c0.5":     {0, 0},
	} {
		results := []*Result{{text: "a", Relevance: 1}, {text: "b", Relevance: 0.75}, {text: "c", Relevance: 0.5}}
		Rerank(results, scores)
		var got []string
		for _, r := range results {
			got = append(got, fmt.Sprint(r.text, r.Relevance))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%v: got %v, want %s", scores, got, want)
		}
	}
}
