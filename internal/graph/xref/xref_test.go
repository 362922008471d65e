package xref

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stele-context/internal/extract"
	"stele-context/internal/index"
	"stele-context/internal/project"
)

func newProject(t *testing.T, files map[string]string) *Project {
	t.Helper()
	t.Setenv("HOME", t.TempDir())
	root, _ := filepath.EvalSymlinks(t.TempDir())
	var b index.Builder
	var e extract.Extractor
	for _, name := range slices.Sorted(maps.Keys(files)) {
		text, path := []byte(files[name]), filepath.Join(root, name)
		if os.MkdirAll(filepath.Dir(path), 0o777) != nil || os.WriteFile(path, text, 0o666) != nil {
			t.Fatal("cannot write", path)
		}
		b.Add(e.Extract(name, text), sha256.Sum256(text))
	}
	segment, err := index.NewSegment(slices.Concat(b.Finish()...))
	if err != nil {
		t.Fatal(err)
	}
	p, err := project.Open(root, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	v := index.Empty().With([]*index.Segment{segment}, nil)
	return New(v, p)
}

// readCases reads testdata/*.txt: files, each after a line "-- name --".
func readCases(t *testing.T) map[string]map[string]string {
	paths, _ := filepath.Glob("testdata/*.txt")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	cases := map[string]map[string]string{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files := map[string]string{}
		for _, part := range strings.Split("\n"+string(text), "\n-- ")[1:] {
			name, body, _ := strings.Cut(part, " --\n")
			files[name] = body + "\n"
		}
		cases[filepath.Base(path)] = files
	}
	return cases
}

// In a case, a comment with =N marks the definition numbered N. +N marks a line whose use of it is
// resolved, and ?N one that is a guess. No other line may be listed.
func TestReferencesAreTheMarkedLines(t *testing.T) {
	for name, files := range readCases(t) {
		p := newProject(t, files)
		marks := map[string][]string{}
		for file, text := range files {
			for n, line := range strings.Split(text, "\n") {
				for _, mark := range strings.Fields(line) {
					if len(mark) == 2 && strings.Contains("=+?", mark[:1]) && strings.Contains("123456789", mark[1:]) {
						marks[mark] = append(marks[mark], fmt.Sprintf("%s:%d", file, n+1))
					}
				}
			}
		}
		checked := 0
		for f := range p.View.Under("") {
			for i, s := range f.Outline().Symbols {
				for id := '1'; id <= '9'; id++ {
					if !slices.Contains(marks["="+string(id)], fmt.Sprintf("%s:%d", f.Path(), s.Line)) {
						continue
					}
					delete(marks, "="+string(id))
					checked++
					usage, err := p.References(t.Context(), Query{Targets: []Definition{{f, i, s}}})
					if err != nil {
						t.Fatal(err)
					}
					got := map[bool][]string{}
					for _, r := range usage.References {
						got[r.Resolved] = append(got[r.Resolved], fmt.Sprintf("%s:%d", r.File.Path(), r.Line))
					}
					for resolved, sign := range map[bool]string{true: "+", false: "?"} {
						want := slices.Sorted(slices.Values(marks[sign+string(id)]))
						if slices.Sort(got[resolved]); !slices.Equal(got[resolved], want) {
							t.Errorf("%s: %s%c (%s): got %v, want %v", name, sign, id, s.Name, got[resolved], want)
						}
					}
				}
			}
		}
		if checked == 0 || slices.ContainsFunc(slices.Collect(maps.Keys(marks)), func(m string) bool { return m[0] == '=' }) {
			t.Errorf("%s: a marked line defines nothing", name)
		}
	}
}

func TestHalfFinishedEditsFailNoSearch(t *testing.T) {
	cases, random := readCases(t), rand.New(rand.NewPCG(3, 5))
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		files := cases[name]
		for range 15 {
			for _, file := range slices.Sorted(maps.Keys(files)) {
				text := files[file]
				at := random.IntN(len(text) + 1)
				files[file] = text[:at] + string("({[<.:=,\"\n)}"[random.IntN(12)]) + text[min(len(text), at+random.IntN(6)):]
			}
			p := newProject(t, files)
			for f := range p.View.Under("") {
				for i, s := range f.Outline().Symbols {
					if _, err := p.References(t.Context(), Query{Targets: []Definition{{f, i, s}}}); err != nil {
						t.Fatalf("%s: %s: %v\n%s", name, s.Name, err, files)
					}
				}
			}
		}
	}
}

func TestNamesMayBeQualified(t *testing.T) {
	p := newProject(t, map[string]string{
		"web/a.go":  "package web\ntype Client struct{}\nfunc (c *Client) Get() {}\nfunc Get() {}\n",
		"b.ex":      "defmodule Shop.Cart do\n  def total(x), do: x\nend\n",
		"e.m":       "@implementation Shelf\n- (void)fold:(id)a into:(id)b {}\n@end\n",
		"c.json":    `{"Get": 1, "license": 2}`,
		"d/impl.rs": "struct Pair;\nimpl Pair {\n    fn new() {}\n}\n",
	})
	for name, want := range map[string]string{
		"Get": "web/a.go:3 web/a.go:4", "Client.Get": "web/a.go:3", "(*Client).Get()": "web/a.go:3", "web.Get": "web/a.go:4",
		"Shop.Cart": "b.ex:1", "Cart": "b.ex:1", "Shop.Cart.total": "b.ex:2", "license": "c.json:1",
		"Pair": "d/impl.rs:1", "Pair::new": "d/impl.rs:3", "fold": "e.m:2", "Shelf.fold:into:": "e.m:2", "get": "", "Other.Get": "",
	} {
		var got []string
		for _, d := range Definitions(p.View, name) {
			got = append(got, fmt.Sprintf("%s:%d", d.File.Path(), d.Line))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", name, got, want)
		}
	}
}

func TestANameWithNoDefinitionIsFollowedThroughItsAlias(t *testing.T) {
	p := newProject(t, map[string]string{
		"a.py": "from lib import gone as g\ng()\nother.g()\n",
		"b.py": "g()\n",
	})
	usage, err := p.References(t.Context(), Query{Name: "gone"})
	var got []string
	for _, r := range usage.References {
		got = append(got, fmt.Sprintf("%s:%d", r.File.Path(), r.Line))
	}
	if want := []string{"a.py:1", "a.py:2"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}
