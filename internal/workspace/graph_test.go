package workspace

import (
	"os"
	"strings"
	"testing"

	"stele-context/internal/graph"
	"stele-context/internal/graph/refs"
)

func withCode(t *testing.T, w *Workspace, fn func(*refs.Project)) {
	t.Helper()
	if err := w.Read(t.Context(), Wait{}, func(v *View) error { fn(refs.New(v.View, v.Project)); return nil }); err != nil {
		t.Fatal(err)
	}
}

func mustGraph(t *testing.T, w *Workspace, code *refs.Project) *graph.Graph {
	t.Helper()
	g, err := w.Graph(t.Context(), code)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// dependencies returns the files that one depends on, and how many files were linked to say so.
func dependencies(t *testing.T, w *Workspace, file string) (paths string, relinked int) {
	t.Helper()
	withCode(t, w, func(code *refs.Project) {
		linked, err := w.links.Link(t.Context(), code, w.savedLinks)
		if err != nil {
			t.Fatal(err)
		}
		for _, to := range linked.Out(linked.Nodes[file]) {
			paths += " " + linked.Path(to)
		}
		relinked = linked.Relinked
	})
	return strings.TrimSpace(paths), relinked
}

func projectWith(t *testing.T, files map[string]string) string {
	root := newProject(t)
	for name, text := range files {
		write(t, root, name, text)
	}
	return root
}

var chainProject = map[string]string{
	"go.mod":    "module m\n",
	"use.go":    "package m\nfunc Use() { Make().Run() }\n",
	"make.go":   "package m\nfunc Make() T { return T{} }\n",
	"t.go":      "package m\ntype T struct{ A }\n",
	"a.go":      "package m\ntype A struct{}\nfunc (A) Run() {}\n",
	"b.go":      "package m\ntype B struct{}\nfunc (B) Run() {}\n",
	"early.go":  "package m\nfunc Early() { Later() }\n",
	"x/user.go": "package x\nimport \"m\"\nfunc X() { m.Use(); Later() }\n",
}

func TestAnEditRelinksOnlyTheFilesThatConsultedIt(t *testing.T) {
	root := projectWith(t, chainProject)
	w := mustOpen(t, root, Options{Server: true})
	defer w.close()
	dependencies(t, w, "use.go")
	for _, edit := range []struct {
		what, file, text, asked, want string
		relinked                      int
	}{
		{"a body", "make.go", "package m\n\nfunc Make() T {\n\t_ = B{}\n\treturn T{}\n}\n", "make.go", "b.go t.go", 1},
		{"an unused function", "a.go", chainProject["a.go"] + "func Unused() {}\n", "use.go", "a.go make.go", 1},
		{"a function that was missed", "b.go", chainProject["b.go"] + "func Later() {}\n", "early.go", "b.go", 2},
		{"what a result embeds", "t.go", "package m\ntype T struct{ B }\n", "use.go", "b.go make.go", 3},
	} {
		write(t, root, edit.file, edit.text)
		if got, relinked := dependencies(t, w, edit.asked); got != edit.want || relinked != edit.relinked {
			t.Errorf("after %s: %q with %d files relinked, want %q with %d", edit.what, got, relinked, edit.want, edit.relinked)
		}
	}
}

func TestAnIgnoredConfigurationFileCounts(t *testing.T) {
	root := projectWith(t, map[string]string{
		".gitignore": "made/\n", "tsconfig.json": `{"extends": "./made/base.json"}`,
		"m.ts": "import '@/x'\n", "a/x.ts": "export {}\n", "b/x.ts": "export {}\n",
	})
	w := mustOpen(t, root, Options{Server: true})
	defer w.close()
	if got, _ := dependencies(t, w, "m.ts"); got != "" {
		t.Fatalf("without the file: %q", got)
	}
	for _, folder := range []string{"a", "b"} {
		write(t, root, "made/base.json", `{"compilerOptions": {"paths": {"@/*": ["../`+folder+`/*"]}}}`)
		if got, _ := dependencies(t, w, "m.ts"); got != folder+"/x.ts" {
			t.Errorf("mapped to %s: %q", folder, got)
		}
	}
}

func TestTheLinkFileIsOnlyACache(t *testing.T) {
	root := projectWith(t, chainProject)
	check := func(when string, wantRelink bool, before func(*Workspace)) {
		t.Helper()
		w := mustOpen(t, root, Options{})
		defer w.close()
		before(w)
		got, relinked := dependencies(t, w, "use.go")
		if notices := w.TakeNotices(); got != "a.go make.go" || relinked > 0 != wantRelink || notices != nil {
			t.Errorf("%s: %q with %d files relinked, and notices %q", when, got, relinked, notices)
		}
	}
	nothing := func(*Workspace) {}
	check("at first", true, nothing)
	check("in a new process", false, nothing)
	check("after a forced reindex", true, (*Workspace).Discard)

	name := storeFiles(root, "links")[0]
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	data[len(data)/2] ^= 4
	write(t, "", name, string(data))
	check("when damaged", true, nothing)
	check("once mended", false, nothing)

	if err := os.Remove(name); err != nil {
		t.Fatal(err)
	}
	write(t, name, "in the way", "")
	check("when it cannot be written", true, nothing)
	check("when it could not be written", true, nothing)
}

func TestEdgesOfAwkwardFiles(t *testing.T) {
	for _, c := range []struct {
		name, asked, want string
		files             map[string]string
	}{
		{"a namesake after many calls", "use.go", "a_close.go b_close.go types.go", map[string]string{
			"types.go":   "package m\ntype A struct{}\ntype B struct{}\n",
			"a_close.go": "package m\nfunc (A) Close() {}\n", "b_close.go": "package m\nfunc (B) Close() {}\n",
			"use.go": "package m\nfunc Use(a A, b B) {\n" + strings.Repeat("\ta.Close()\n", 9) + "\tb.Close()\n}\n",
		}},
		{"a half-typed import", "a.go", "b.go", map[string]string{
			"go.mod": "module m\n", "util/u.go": "package util\nfunc Help() {}\n", "b.go": "package m\nfunc B() {}\n",
			"a.go": "package m\nimport \"m/util/\"\nfunc A() { util.Help(); B() }\n",
		}},
		{"an import of a skipped file", "src/ui.ts", "", map[string]string{
			"App.ts": "import './src/ui'\n", "src/ui.ts": "import font from './x.woff2'\n", "src/x.woff2": "wOF2\x00\x00\x00\x01",
		}},
	} {
		w := mustOpen(t, projectWith(t, c.files), Options{})
		if got, _ := dependencies(t, w, c.asked); got != c.want {
			t.Errorf("%s: %q, want %q", c.name, got, c.want)
		}
		w.close()
	}
}
