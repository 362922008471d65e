package spell

import "testing"

func TestNearestSuggestsOnlyCloseWords(t *testing.T) {
	choices := []string{"search", "search_text", "top_k", "path_prefix"}
	for word, want := range map[string]string{
		"serach": "search", "SEARCH": "search", "topk": "top_k", "prefix": "path_prefix", "banana": "",
	} {
		if got := Nearest(word, choices); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestDistanceCountsASwapOnceAndStopsAtTheLimit(t *testing.T) {
	for _, c := range []struct {
		a, b        string
		limit, want int
	}{{"parse", "prase", 5, 1}, {"", "abc", 5, 3}, {"kitten", "sitting", 5, 3}, {"kitten", "sitting", 2, 2}} {
		if got := Distance(c.a, c.b, c.limit); got != c.want {
			t.Errorf("Distance(%q, %q, %d) = %d, want %d", c.a, c.b, c.limit, got, c.want)
		}
	}
}
