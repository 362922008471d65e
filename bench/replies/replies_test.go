package replies

import (
	"fmt"
	"slices"
	"testing"
)

func TestTheDrawDoesNotDependOnTheOrderOfFiles(t *testing.T) {
	all := []subject{{place{"a.go", 1}, "abc", "func"}, {place{"a.go", 2}, "limit", "const"}}
	for i := range 30 {
		all = append(all, subject{place{"b.go", i}, fmt.Sprint("name", i%10), "func"})
	}
	drawn := draw(slices.Clone(all), 20)
	if slices.Reverse(all); len(drawn) != 10 || !slices.Equal(drawn, draw(all, 20)) {
		t.Errorf("drew %v, and then %v", drawn, draw(all, 20))
	}
}

func TestACutReplyIsNotCounted(t *testing.T) {
	var got tally
	for _, text := range []string{"whole", "9 lines.\n3 more in 2 files (offset=6).", "a.go:1-5 f (cut; the rest is a.go:6-9)", "f has 9 definitions. Give one as the target:"} {
		got.count(!cutMark.MatchString(text), len(text), 10)
	}
	if want := (tally{ours: 5, peer: 10, whole: 1, asked: 4}); got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestAColonInAPathIsNoLineNumber(t *testing.T) {
	if got, want := matchedPlaces("a:1.go\x0012:x:3\n"), []place{{"a:1.go", 12}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
