package workspace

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

	"stele-context/internal/graph"
	"stele-context/internal/graph/link"
	"stele-context/internal/graph/refs"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/sys/longtest"
)

// chainSources has, for each kind of project, the texts that each path may have. A # in a path is
// one of A, B and C, and stands for the same letter in the text; each ? is any of them. Every step
// of a chain such as Make().Next().Run() lies in a file of its own.
var chainSources = map[string]map[string][]string{
	"go": {
		"go.mod":     {"module m\n", "module m\n", "module other\n"},
		"use#.go":    {"package p\nfunc Use#() {\n\tMake?().Next().Run()\n}\n", "package p\n\nimport \"m/lib\"\nfunc Use#() {\n\tlib.Other()\n\tMake?().Run()\n}\n"},
		"make#.go":   {"package p\nfunc Make#() T? {\n\tpanic(0)\n}\n", "package p\nfunc Make?() *Base? {\n\tpanic(0)\n}\n"},
		"type#.go":   {"package p\ntype T# struct {\n\tBase?\n}\n", "package p\ntype T# = Base?\n", "package p\ntype T# struct {\n\tT?\n}\n", "package p\ntype T# struct {\n\tBase?\n}\nfunc (T#) Run() {\n}\n"},
		"base#.go":   {"package p\ntype Base# struct{}\nfunc (Base#) Next() T? {\n\tpanic(0)\n}\n"},
		"run#.go":    {"package p\nfunc (Base#) Run() {\n}\n", "package p\nfunc (Base?) Run() {\n\tUse?()\n}\n"},
		"lib/l#.go":  {"package lib\nfunc Other() {\n}\n", "//go:build ignore\n\npackage lib\n", "package main\n"},
		"data#.wasm": {"\x00\x00"},
	},
	"typescript": {
		".gitignore":         {"made/\n", "made/\n", ""},
		"tsconfig.json":      {`{"extends": "./made/base?.json"}`, `{"compilerOptions": {"paths": {"@/*": ["./lib?/*"]}}}`},
		"made/base#.json":    {`{"compilerOptions": {"paths": {"@/*": ["../lib?/*"]}}}`},
		"use#.ts":            {"import { make } from '@/make'\nimport './font?.woff2'\nexport function use#() {\n  make().run()\n}\n"},
		"lib#/make.ts":       {"import { T } from '../lib?/type'\nexport function make(): T {\n  return new T()\n}\n"},
		"lib#/type.ts":       {"export class T {\n  run() {\n  }\n}\n", "export * from '../lib?/type'\n"},
		"font#.woff2":        {"wOF2\x00\x00"},
		"lib#/tsconfig.json": {`{"extends": "../tsconfig.json"}`},
	},
	"java": {
		"p/Use#.java":  {"package p;\nclass Use# {\n  void use() {\n    Make?.make().FIELD.run();\n  }\n}\n", "package p;\nimport q.T?;\nclass Use# {\n  T?.Inner field;\n}\n"},
		"p/Make#.java": {"package p;\nclass Make# {\n  static T? make() {\n    return null;\n  }\n}\n"},
		"p/T#.java":    {"package p;\npublic class T# extends Base? {\n}\n", "package q;\nimport p.*;\npublic class T# extends Base? {\n}\n"},
		"p/Base#.java": {"package p;\npublic class Base# {\n  public Base? FIELD;\n  public static class Inner {}\n  public void run() {\n  }\n}\n", "package p;\npublic class Base# extends Base? {\n}\n"},
	},
	"rust": {
		"Cargo.toml":       {"[package]\nname = \"p\"\n[dependencies]\ndep = { path = \"dep?\" }\n"},
		"dep#/Cargo.toml":  {"[package]\nname = \"dep\"\n"},
		"dep#/src/lib.rs":  {"pub fn help() {\n}\n"},
		"src/lib.rs":       {"mod useA;\nmod useB;\nmod makeA;\nmod makeB;\nmod makeC;\nmod typeA;\nmod typeB;\nmod typeC;\nmod run?;\nmod run?;\n"},
		"src/use#.rs":      {"fn go() {\n    dep::help();\n    crate::make?::make().run();\n}\n"},
		"src/make#.rs":     {"use crate::type?::T;\npub fn make() -> T {\n    todo!()\n}\n", "pub use crate::make?::make;\n"},
		"src/type#.rs":     {"pub struct T;\n", "pub use crate::type?::T;\n"},
		"src/run#.rs":      {"use crate::type?::T;\nimpl T {\n    pub fn run(&self) {\n    }\n}\n"},
		"src/run#/more.rs": {""},
	},
	"swift": {
		"use#.swift":  {"func use#() {\n  make?().next().run()\n}\n"},
		"make#.swift": {"func make#() -> T? {\n  fatalError()\n}\n"},
		"type#.swift": {"class T#: Base? {\n}\n"},
		"base#.swift": {"class Base# {\n  func next() -> T? {\n    fatalError()\n  }\n}\n"},
		"run#.swift":  {"extension Base? {\n  func run() {\n  }\n}\n"},
	},
}

func TestRandomEditsLinkAsARebuildDoes(t *testing.T) {
	for kind, sources := range chainSources {
		t.Run(kind, func(t *testing.T) {
			r, root := rand.New(rand.NewPCG(5, 9)), newProject(t)
			patterns := slices.Sorted(maps.Keys(sources))
			letter := func(string) string { return string(rune('A' + r.IntN(3))) }
			anyLetter := regexp.MustCompile(`\?`)
			save := func(pattern, own string) {
				text := anyLetter.ReplaceAllStringFunc(sources[pattern][r.IntN(len(sources[pattern]))], letter)
				write(t, root, strings.ReplaceAll(pattern, "#", own), strings.ReplaceAll(text, "#", own))
			}
			for _, pattern := range patterns {
				for _, own := range []string{"A", "B", "C"} {
					save(pattern, own)
				}
			}
			w := mustOpen(t, root, Options{Server: true})
			defer func() { w.close() }()
			graphs, calls := map[string]bool{}, 0
			steps := longtest.Rounds(80, 3000)
			for step := range steps {
				if r.IntN(10) == 0 {
					w.close()
					w = mustOpen(t, root, Options{Server: r.IntN(2) == 0})
				}
				for range 1 + r.IntN(2) {
					if pattern := patterns[r.IntN(len(patterns))]; r.IntN(8) > 0 {
						save(pattern, letter(""))
					} else {
						_ = os.Remove(filepath.Join(root, strings.ReplaceAll(pattern, "#", letter("")))) // It may not be there.
					}
				}
				withCode(t, w, func(code *refs.Project) {
					got, want := edges(mustGraph(t, w, code)), edges(relinked(t, code))
					if got != want {
						t.Fatalf("step %d: got\n%swant\n%s", step, got, want)
					}
					graphs[want] = true
					calls += checkCallersAgreeWithCallees(t, code)
				})
			}
			if len(graphs) < steps/10 || calls == 0 {
				t.Errorf("the edits made only %d graphs and %d resolved calls", len(graphs), calls)
			}
		})
	}
}

// relinked links a view from nothing.
func relinked(t *testing.T, code *refs.Project) *graph.Graph {
	linked, err := new(link.Cache).Link(t.Context(), refs.New(code.View, code.Files), func() []byte { return nil })
	if err != nil {
		t.Fatal(err)
	}
	return graph.New(linked)
}

// edges writes out all that a graph says.
func edges(g *graph.Graph) string {
	var out strings.Builder
	for n := range graph.Node(g.Len()) {
		counts, unresolved := g.Imports(n)
		fmt.Fprintln(&out, g.Path(n), counts, unresolved, g.In(n), g.Imported(n))
		for _, to := range g.Out(n) {
			fmt.Fprintln(&out, "  ", g.Path(to), g.Links(n, to))
		}
	}
	fmt.Fprintln(&out, g.Stats())
	return out.String()
}

// checkCallersAgreeWithCallees compares the resolved calls between functions as found from either
// end, and returns how many there are.
func checkCallersAgreeWithCallees(t *testing.T, code *refs.Project) int {
	t.Helper()
	// Each has the places of the declarations that a call leads to.
	byCallees, byReferences := map[string][]resolve.Key{}, map[string][]resolve.Key{}
	note := func(calls map[string][]resolve.Key, from, to resolve.Definition) {
		call := fmt.Sprintf("%s:%d calls %s", from.File.Path(), from.Line, to.QualifiedName())
		calls[call] = append(calls[call], to.Key())
	}
	for f := range code.View.Under("") {
		for i, s := range code.Symbols(f) {
			d := resolve.Definition{File: f, Index: i, Symbol: s}
			if !s.Kind.Callable() {
				continue
			}
			for _, callee := range code.Callees(d) {
				if callee.Resolved && callee.Candidates[0].Kind.Callable() {
					note(byCallees, d, callee.Candidates[0])
				}
			}
			usage, err := code.References(t.Context(), refs.Query{Targets: []resolve.Definition{d}})
			if err != nil {
				t.Fatal(err)
			}
			for _, ref := range usage.References {
				if ref.Resolved && ref.Role == refs.Call && ref.Through == resolve.Same {
					note(byReferences, *ref.Scope, d)
				}
			}
		}
	}
	// Of a function's several declarations, as for each platform, Callees gives only the first.
	if !maps.EqualFunc(byCallees, byReferences, func(first, all []resolve.Key) bool { return slices.Contains(all, first[0]) }) {
		t.Fatalf("Callees says\n%v\nbut References says\n%v", byCallees, byReferences)
	}
	return len(byCallees)
}
