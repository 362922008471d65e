package refs

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index/indextest"
	"stele-context/internal/project"
	"stele-context/internal/sys/longtest"
)

func newProject(t testing.TB, files map[string]string) *Project {
	t.Helper()
	t.Setenv("HOME", t.TempDir())
	root, _ := filepath.EvalSymlinks(t.TempDir())
	for name, text := range files {
		path := filepath.Join(root, name)
		if os.MkdirAll(filepath.Dir(path), 0o777) != nil || os.WriteFile(path, []byte(text), 0o666) != nil {
			t.Fatal("cannot write", path)
		}
	}
	p, err := project.Open(root, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.Close() })
	return New(indextest.View(t, files), p)
}

// eachCase runs a test on each of testdata/*.txt, which holds files, each after a line "-- name --".
func eachCase(t *testing.T, test func(t *testing.T, files map[string]string)) {
	paths, _ := filepath.Glob("testdata/*.txt")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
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
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txt"), func(t *testing.T) { test(t, files) })
	}
}

func allDefinitions(p *Project) (defs []resolve.Definition) {
	for f := range p.View.Under("") {
		for i, s := range f.Outline().Symbols {
			if s.Kind != lang.Impl {
				defs = append(defs, resolve.Definition{File: f, Index: i, Symbol: s})
			}
		}
	}
	return defs
}

var markPattern = regexp.MustCompile(`^([=+?^])([1-9][0-9]?)(?::(\S+))?$`)

// In a case, a comment with =N marks the first definition on its line, or with =N:name the one of
// that name. +N marks a resolved reference to it, ^N a resolved implementation, and ?N a line that
// matches by name alone. No other line may be listed.
func TestReferencesAreTheMarkedLines(t *testing.T) {
	eachCase(t, func(t *testing.T, files map[string]string) {
		p := newProject(t, files)
		defs, targets, marked := allDefinitions(p), map[string]resolve.Definition{}, map[string][]string{}
		for file, text := range files {
			for n, line := range strings.Split(text, "\n") {
				for _, word := range strings.Fields(line) {
					mark := markPattern.FindStringSubmatch(word)
					if mark == nil {
						continue
					}
					if mark[1] != "=" {
						marked[mark[2]] = append(marked[mark[2]], fmt.Sprintf("%s:%d%s", file, n+1, mark[1]))
						continue
					}
					i := slices.IndexFunc(defs, func(d resolve.Definition) bool {
						return d.File.Path() == file && d.Line == n+1 && (mark[3] == "" || d.Name == mark[3])
					})
					if i < 0 {
						t.Fatalf("%s:%d defines nothing for %s", file, n+1, word)
					}
					targets[mark[2]] = defs[i]
				}
			}
		}
		for id := range marked {
			if _, ok := targets[id]; !ok {
				t.Errorf("no definition is marked =%s", id)
			}
		}
		for id, target := range targets {
			usage, err := p.References(t.Context(), Query{Targets: []resolve.Definition{target}})
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, r := range usage.References {
				sign := "+"
				if !r.Resolved {
					sign = "?"
				} else if r.Role == Implementation {
					sign = "^"
				}
				got = append(got, fmt.Sprintf("%s:%d%s", r.File.Path(), r.Line, sign))
			}
			if extra, missing := without(got, marked[id]), without(marked[id], got); len(extra)+len(missing) > 0 {
				t.Errorf("=%s (%s): got %v instead of %v", id, target.Name, extra, missing)
			}
		}
	})
}

func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Sorted(slices.Values(all)), func(s string) bool { return slices.Contains(some, s) })
}

func TestHalfFinishedEditsFailNoSearch(t *testing.T) {
	eachCase(t, func(t *testing.T, files map[string]string) {
		random := rand.New(rand.NewPCG(3, 5))
		for range longtest.Rounds(4, 40) {
			for _, file := range slices.Sorted(maps.Keys(files)) {
				text := files[file]
				at := random.IntN(len(text) + 1)
				files[file] = text[:at] + string("({[<.:=,\"\n)}"[random.IntN(12)]) + text[min(len(text), at+random.IntN(6)):]
			}
			p := newProject(t, files)
			for _, d := range allDefinitions(p) {
				if _, err := p.References(t.Context(), Query{Targets: []resolve.Definition{d}}); err != nil {
					t.Fatalf("%s: %v\n%s", d.Name, err, files)
				}
				p.Callees(d)
			}
		}
	})
}
