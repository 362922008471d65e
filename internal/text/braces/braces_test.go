package braces

import (
	"slices"
	"strings"
	"testing"
)

func TestExpand(t *testing.T) {
	plain, shell := Options{Limit: 4}, Options{Limit: 4, Escapes: true, TrimSpace: true}
	for _, c := range []struct{ pattern, plain, shell string }{
		{"*.go", "*.go", "*.go"},
		{"{a,b}.{c,d}", "a.c|a.d|b.c|b.d", "a.c|a.d|b.c|b.d"},
		{"{a,b{,x}}", "a|b|a|bx", "a|b|a|bx"},
		{"{a, b}", "a| b", "a|b"},
		{`{a\,b\}c`, `a\c|b\c`, `{a\,b\}c`},
		{"a{}", "a", "a{}"},
		{"}a{b", "}a{b", "}a{b"},
		{"{a,b,c,d,e}", "", ""},
		{strings.Repeat("{a,b}", 40), "", ""},
	} {
		for options, want := range map[Options]string{plain: c.plain, shell: c.shell} {
			if got := strings.Join(Expand(c.pattern, options), "|"); got != want {
				t.Errorf("%q with %+v gives %q, want %q", c.pattern, options, got, want)
			}
		}
	}
}

func FuzzExpand(f *testing.F) {
	f.Add(`{a, b{c,}}\}{`, true)
	f.Fuzz(func(t *testing.T, pattern string, shell bool) {
		options := Options{Limit: 16, Escapes: shell, TrimSpace: shell}
		patterns := Expand(pattern, options)
		if len(patterns) > options.Limit {
			t.Fatalf("%d patterns are past the limit", len(patterns))
		}
		for _, p := range patterns {
			if again := Expand(p, options); !slices.Equal(again, []string{p}) {
				t.Fatalf("%q still expands to %q", p, again)
			}
		}
	})
}
