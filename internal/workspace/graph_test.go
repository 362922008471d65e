package workspace

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stele-context/internal/graph"
	"stele-context/internal/graph/refs"
)

func edges(t *testing.T, cache *graph.Cache, v *View) string {
	g, err := cache.Of(t.Context(), refs.New(v.View, v.Project))
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	for n := range graph.Node(g.Len()) {
		for _, to := range g.Out(n) {
			fmt.Fprintln(&out, g.Path(n), g.Path(to), g.Links(n, to), g.In(to))
		}
	}
	return out.String()
}

func TestAnUpdatedGraphEqualsAFreshOne(t *testing.T) {
	r, root := rand.New(rand.NewPCG(5, 9)), newProject(t)
	name := func() string { return string(rune('A' + r.IntN(5))) }
	sources := map[string]func() string{
		".go": func() string {
			return fmt.Sprintf("package p\ntype T%s struct{}\nfunc (T%s) M() {\n}\nfunc F%s() T%s {\n\tF%s().M()\n}\n", name(), name(), name(), name(), name())
		},
		".java": func() string {
			return fmt.Sprintf("package p%d;\nimport p1.K%s;\nclass K%s {\n\tK%s field;\n}\n", r.IntN(2), name(), name(), name())
		},
		".ts": func() string { return fmt.Sprintf("import './%s'\nimport '@x/%s'\n", name(), name()) },
	}
	// Enough files that an edit is not a reason to start afresh.
	for i := range 20 {
		write(t, root, fmt.Sprint(i, ".txt"), "text")
	}
	w := mustOpen(t, root, Options{Server: true})
	defer w.close()
	seen := 0
	for step := range 200 {
		extension := []string{".go", ".java", ".ts"}[r.IntN(3)]
		switch r.IntN(10) {
		case 0:
			_ = os.Remove(filepath.Join(root, name()+extension)) // It may not be there.
		case 1:
			write(t, root, "tsconfig.json", fmt.Sprintf(`{"compilerOptions":{"paths":{"@x/%s":["./%s"]}}}`, name(), name()))
		default:
			write(t, root, name()+extension, sources[extension]())
		}
		if err := w.Read(t.Context(), Wait{}, func(v *View) error {
			var fresh graph.Cache
			defer fresh.Clear()
			got, want := edges(t, &w.Graphs, v), edges(t, &fresh, v)
			if seen += len(want); got != want {
				t.Fatalf("step %d: got\n%swant\n%s", step, got, want)
			}
			return nil
		}); err != nil {
			t.Fatal(err)
		}
	}
	if seen == 0 {
		t.Error("no step had an edge")
	}
}
