package grep

import (
	"fmt"
	"strings"
	"testing"
)

// unmark removes the « and » around a match and returns it.
func unmark(marked string) Match {
	before, rest, _ := strings.Cut(marked, "«")
	match, after, _ := strings.Cut(rest, "»")
	return Match{
		Text: []byte(before + match + after), Start: len(before), End: len(before) + len(match),
		Line: 1 + strings.Count(before, "\n"),
	}
}

func TestExcerptKeepsTheMatchInView(t *testing.T) {
	for marked, want := range map[string]string{
		"one\n\t a «b» c\ntwo":     "a b c",
		"«\tb»":                    "\tb",
		"one\n«»\ntwo":             "",
		"a «b\nc» d\ne":            "a b\nc d",
		"a «b\n»c":                 "a b",
		"0123456789«ab»0123456789": "…6789ab0123…",
		"«ab»0123456789":           "ab01234567…",
		"0123456789«ab»":           "…23456789ab",
		"xx«0123456789abc»xx":      "…0123456789…",
		"登录登录«ab»登录登录":             "…录ab登…",
	} {
		if got := unmark(marked).Excerpt(10); got != want {
			t.Errorf("%q: got %q, want %q", marked, got, want)
		}
	}
}

func TestContextStopsAtTheEdgesOfTheFile(t *testing.T) {
	for marked, want := range map[string]string{
		"1\n2\n3\n\tx«y»z\n4\n\n6\n": "2: 2\n3\n\txyz\n4\n",
		"\n«y\nz»\n4":                "1: \ny\nz\n4",
		"«y»\n":                      "1: y",
		"0123456789abc\n«y»":         "1: 0123456789…\ny",
	} {
		text, first := unmark(marked).Context(2, 10)
		if got := fmt.Sprintf("%d: %s", first, text); got != want {
			t.Errorf("%q: got %q, want %q", marked, got, want)
		}
	}
}
