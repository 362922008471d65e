package accuracy

import (
	"reflect"
	"slices"
	"testing"

	"stele-context/bench/harness"
)

func TestEachEdgeIsJudgedOnce(t *testing.T) {
	var got edgeScore
	misses := got.compare("a.ts", []trueImport{
		{Line: 1, Specifier: "./right", Targets: []string{"right.ts", "a.ts"}},
		{Line: 2, Specifier: "./absent", Targets: []string{"absent.ts"}},
		{Line: 3, Specifier: "built", Unbuilt: true},
		{Line: 4, Specifier: "outside"},
	}, []harness.Dependency{
		{File: "right.ts", Line: 1, Imports: []string{"./right"}},
		{File: "absent.ts", Implicit: true},
		{File: "source.ts", Line: 3, Imports: []string{"built"}},
		{File: "namesake.ts", Line: 4, Imports: []string{"built", "outside"}},
		{File: "a.css", Line: 5, Imports: []string{"./a.css"}},
	})
	if want := (edgeScore{1, 1, 1, harness.Share{Hits: 1, Total: 2}, harness.Share{Hits: 1, Total: 2}}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	want := []string{"unjudged_edge a.ts:3", "extra_edge a.ts:4", "asset_edge a.ts:5", "missing_edge a.ts:2"}
	if !slices.Equal(describe(misses), want) {
		t.Errorf("got %q, want %q", describe(misses), want)
	}
}

func TestAGoImportNamesEveryPlatformsFilesButNoTestOrGenerator(t *testing.T) {
	s := &harness.Sandbox{Ctx: t.Context(), Home: t.TempDir(), Tree: t.TempDir()}
	for file, text := range map[string]string{
		"go.mod":       "module m\n",
		"main.go":      "package main\nimport _ \"m/p\"\n",
		"p/p.go":       "package p\n",
		"p/p_plan9.go": "package p\n",
		"p/p_test.go":  "package p\n",
		"p/gen.go":     "//go:build ignore\n\npackage p\n",
	} {
		if err := s.Write(file, text); err != nil {
			t.Fatal(err)
		}
	}
	got, err := goImports(s, question{Files: []string{"main.go", "p/p.go"}})
	want := []trueImport{{File: "main.go", Line: 2, Specifier: "m/p", Targets: []string{"p/p.go", "p/p_plan9.go"}}}
	if err != nil || !reflect.DeepEqual(got.Imports, want) {
		t.Errorf("got %+v, %v; want %+v", got.Imports, err, want)
	}
}
