package grep

import (
	"slices"
	"strings"
	"testing"
)

func TestGlobSelectsFiles(t *testing.T) {
	paths := strings.Fields("a.go src/b.go src/ui/c.ts src/ui/d.tsx lib/src/e.go {x}.md")
	for pattern, want := range map[string]string{
		"*.go":           "a.go src/b.go lib/src/e.go",
		"!*.{go,md}":     "src/ui/c.ts src/ui/d.tsx",
		"*.{md, ts{,x}}": "src/ui/c.ts src/ui/d.tsx {x}.md",
		"src/*.go":       "src/b.go",
		"./src/**/*.ts":  "src/ui/c.ts",
		"/*.go":          "a.go",
		"ui/":            "src/ui/c.ts src/ui/d.tsx",
		"!src":           "a.go {x}.md",
		`\{x\}.md`:       "{x}.md",
	} {
		g, err := CompileGlob(pattern)
		if err != nil {
			t.Fatal(err)
		}
		got := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !g.Match(path) })
		if strings.Join(got, " ") != want {
			t.Errorf("%s selects %q, want %s", pattern, got, want)
		}
	}
}

func TestABadGlobIsRefused(t *testing.T) {
	for pattern, cause := range map[string]string{
		"[a-": "unclosed", `a\`: "backslash", strings.Repeat("{a,b}", 40): "64 alternatives",
	} {
		if _, err := CompileGlob(pattern); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.20s: got %v, want %q", pattern, err, cause)
		}
	}
}
