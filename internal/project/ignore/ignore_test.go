package ignore

import (
	"strings"
	"testing"
)

func TestRulesMatchAsInGit(t *testing.T) {
	// A path that ends in a slash is a folder.
	for _, c := range []struct{ rules, hidden, kept string }{
		{"*.log", "a.log|d/.log|x.log/", "a.logs|a.LOG"},
		{"/a", "a|a/", "d/a"},
		{"a/", "a/|d/a/", "a"},
		{"a/*.c", "a/b.c", "a/b/c.c|d/a/b.c"},
		{"**/a/b", "a/b|x/y/a/b|a/a/b", "a/x/b"},
		{"a/**", "a/b|a/b/c", "a/"},
		{"a/**/b", "a/b|a/x/y/b", "a/xb"},
		{"a**b", "ab|axb", "a/b"},
		{"*\n!*.go", "a.c", "a.go"},
		{"[a-c]?", "ax|c-", "dx|a"},
		{"[!]a-]", "b", "]|a|-"},
		{"[[:digit:]x]", "1|x", "a"},
		{"a  \nb\\ \n\\#c\n\\!d\n#e", "a|b |#c|!d", "a |b|#e"},
		{"[a\nb\\\n/\n!\n[[:nope:]]", "", "[a|a|b|b\\|n"},
	} {
		list := Parse("f", c.rules, false)
		for want, paths := range map[bool]string{true: c.hidden, false: c.kept} {
			for _, path := range strings.FieldsFunc(paths, func(r rune) bool { return r == '|' }) {
				r := list.Match(strings.CutSuffix(path, "/"))
				if got := r != nil && !r.Negated; got != want {
					t.Errorf("rules %q, path %q: hidden = %v", c.rules, path, got)
				}
			}
		}
	}
}

func TestFoldedRuleNamesItsLine(t *testing.T) {
	r := Parse(".gitignore", "# c\n\n[a-c]*.Log\n", true).Match("B.LOG", false)
	if r == nil || r.String() != ".gitignore:3: [a-c]*.Log" {
		t.Errorf("got %v", r)
	}
}

func TestManyStarsDoNotExplode(t *testing.T) {
	list := Parse("f", strings.Repeat("*a", 50)+"b*\n"+strings.Repeat("**/a/", 50)+"b", false)
	if r := list.Match(strings.Repeat("a/", 100)+strings.Repeat("a", 200), false); r != nil {
		t.Errorf("matched %v", r)
	}
}

func FuzzMatch(f *testing.F) {
	f.Add("a/**/[!b-d]*\\?", "a/x/y/e?")
	f.Add("**/[[:alpha:]]/**", "q/r/s")
	f.Fuzz(func(t *testing.T, pattern, path string) {
		Parse("f", pattern, true).Match(path, true)
		glob, ok := CompileGlob(pattern, false)
		if i := strings.LastIndexByte(path, '/'); ok && i > 0 && glob.Match(path) && !glob.MayMatchBelow(path[:i]) {
			t.Errorf("%q matches %q, yet its folder would be pruned", pattern, path)
		}
		quoted := strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`).Replace(path)
		if glob, ok := CompileGlob(quoted, false); !ok || !glob.Match(path) || glob.Match(path+"x") {
			t.Errorf("%q does not match exactly %q", quoted, path)
		}
	})
}
