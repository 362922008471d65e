package toml

import (
	"errors"
	"strings"
	"testing"
)

func TestTreeFindsAValue(t *testing.T) {
	for _, text := range []string{
		"[a]\nb = 'x#y' # note",
		"\ufeff[a]\r\nb = 'x#y'\r\n",
		`"a".b = "x#y"`,
		"a = { c = [1.5, [true],\n], b = \"x#y\" }\n",
		"[a]\nb = 'x#y'\nc = \"\"\"\nb = \"no\"\n\"\"\"\nd = 1979-05-27 07:32:00.5\ne = ''",
		"[a]\nb = 'first'\n[a]\nb = 'x#y'",
		"[a]\nversion = ^1.2.3\npath = \"c:\\dir\\\"\"\nb = 'x#y'",
	} {
		if n, err := Tree(text); err != nil || n.Get("a", "b").Text != "x#y" {
			t.Errorf("%q gives %q, %v", text, n.Get("a", "b").Text, err)
		}
	}
}

func TestTreeReadsTablesInArrays(t *testing.T) {
	for _, text := range []string{
		"[[bin]]\nat.path = 'a'\n[[bin]]\n[bin.at]\npath = \"..\\b\"",
		`bin = [{ at.path = 'a' }, { at = { path = "..\b" } }]`,
	} {
		n, err := Tree(text)
		var paths []string
		for _, item := range n.Get("bin").Items {
			paths = append(paths, item.Get("at", "path").Text)
		}
		if got := strings.Join(paths, " "); err != nil || got != `a ..\b` {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
}

func TestTreeKeepsWhatCameBeforeAnError(t *testing.T) {
	for _, broken := range []string{
		"[a", "[a.", "a", "a.", "a =", `a = "1`, "a = [1", "a = 1 = 2", "a = " + strings.Repeat("[", 100), strings.Repeat("a = [{", 100),
	} {
		n, err := Tree("z = 'kept'\n" + broken)
		var keys []string
		for key := range n.Fields() {
			keys = append(keys, key)
		}
		if err == nil || !strings.HasPrefix(err.Error(), "line 2:") || n.Get("z").Text != "kept" || strings.Join(keys, " ") != "a z" {
			t.Errorf("%.20q gives the keys %q, %v", broken, keys, err)
		}
	}
}

func FuzzTree(f *testing.F) {
	f.Add(sample)
	f.Add("[a]\nb = { c = 'x' }\nd.e = \"y\"")
	f.Add("[[a]]\nb = [{c = 1.2.3}]\nb = \"\\")
	f.Fuzz(func(t *testing.T, text string) {
		root, err := Tree(text)
		if bad, ok := errors.AsType[*Error](err); err != nil && (!ok || bad.Line < 1 || bad.Line > 1+strings.Count(text, "\n")) {
			t.Fatalf("error %v does not point into the text", err)
		}
		if err != nil || strings.Contains(text, `\`) { // Tree leaves escapes as written
			return
		}
		entries, _ := Parse(text)
		for _, e := range entries {
			if want, ok := e.Value.(string); ok && root.Get(e.Key...).Text != want {
				t.Fatalf("%q is %q, and %q to Parse", e.Key, root.Get(e.Key...).Text, want)
			}
		}
	})
}
