package grep

import (
	"fmt"
	"strings"
	"testing"
)

// unmark removes the « and » around a match and returns its bounds.
func unmark(marked string) (text []byte, start, end int) {
	before, rest, _ := strings.Cut(marked, "«")
	match, after, _ := strings.Cut(rest, "»")
	return []byte(before + match + after), len(before), len(before) + len(match)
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
		text, start, end := unmark(marked)
		if got := Excerpt(text, start, end, 10); got != want {
			t.Errorf("%q: got %q, want %q", marked, got, want)
		}
	}
}

func TestAroundStopsAtTheEdgesOfTheFile(t *testing.T) {
	for marked, want := range map[string]string{
		"1\n2\n3\nx«y»z\n4\n\n6\n": `["2" "3"] ["4" ""]`,
		"\n«y\nz»\n4":              `[""] ["4"]`,
		"«y»\n":                    `[] []`,
	} {
		text, start, end := unmark(marked)
		before, after := Around(text, start, end, 2)
		if got := fmt.Sprintf("%q %q", before, after); got != want {
			t.Errorf("%q: got %s, want %s", marked, got, want)
		}
	}
}
