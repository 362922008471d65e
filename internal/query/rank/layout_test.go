package rank

import (
	"slices"
	"testing"
)

func TestAnAreaIsTheFirstTwoFolders(t *testing.T) {
	for file, want := range map[string]string{"a.go": ".", "src/a.go": "src", "src/": "src", "packages/core/src/a.ts": "packages/core"} {
		if got := areaOf(file); got != want {
			t.Errorf("%s is in %q, want %q", file, got, want)
		}
	}
}

func TestAFolderThatTheQueryNamesIsNotAuxiliary(t *testing.T) {
	if !isAuxiliary("ci-scripts/", []string{"release"}) || isAuxiliary("ci-scripts/", []string{"release", "scripts"}) || isAuxiliary("manager/", nil) {
		t.Error("only a whole word of the path that the query lacks should count")
	}
}

func TestAreaSizesCountMainCodeAndFollowTheView(t *testing.T) {
	plain := function("run", "send(invoice)")
	before := files{"a/x.py": plain, "a/x_test.py": plain, "scripts/x.py": plain, "b/x.md": plain}.index(t)
	after := files{"a/x.py": plain, "b/x.py": plain}.index(t)
	if sizes := areaSizes(before.view); len(sizes) != 1 || sizes["a"] < 0.8 {
		t.Errorf("got %v, want a alone", sizes)
	}
	if sizes := areaSizes(after.view); sizes["a"] != sizes["b"] || sizes["b"] == 0 {
		t.Errorf("got %v, want a and b alike", sizes)
	}
}

func TestAMatchAmongMatchesComesFirst(t *testing.T) {
	match, other := function("run", "send(invoice)"), function("run", "send(letter)")
	c := files{"a/x.py": match, "a/y.py": other, "z/x.py": match, "z/y.py": match}.index(t)
	if got, want := paths(c.rank(t, Parse("invoice"), usualOptions()).Results), []string{"z/x.py", "z/y.py", "a/x.py"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
