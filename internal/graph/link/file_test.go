package link

import (
	"bytes"
	"slices"
	"testing"

	"stele-context/internal/graph/refs"
	"stele-context/internal/index/indextest"
	"stele-context/internal/project"
)

func sampleCode(t testing.TB) func() *refs.Project {
	files, err := project.Open(t.TempDir(), project.Options{StorageDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { files.Close() })
	view := indextest.View(t, map[string]string{
		"a.go":          "package p\nimport \"./lib\"\nfunc A() { B() }\n",
		"b.go":          "package p\nimport \"fmt\"\nfunc B() { A() }\n",
		"lib/one.go":    "package lib\nfunc One() { Two() }\n",
		"lib/two.go":    "package lib\nimport \"../lib\"\nfunc Two() {}\n",
		"m.ts":          "import './gone'\nimport './n'\nimport 'x'\n",
		"n.ts":          "export {}\n",
		"tsconfig.json": "{}",
	})
	return func() *refs.Project { return refs.New(view, files) }
}

func mustLink(t testing.TB, code *refs.Project, saved []byte) *Linked {
	linked, err := new(Cache).Link(t.Context(), code, func() []byte { return saved })
	if err != nil {
		t.Fatal(err)
	}
	return linked
}

// checkEdges holds In, Links and the counts against Out.
func checkEdges(t *testing.T, table *Table) {
	in, edges := make([][]Node, table.Len()), 0
	for n := range Node(table.Len()) {
		for _, to := range table.Out(n) {
			if in[to], edges = append(in[to], n), edges+1; table.Links(n, to) == nil {
				t.Errorf("the edge from %d to %d has no link", n, to)
			}
		}
	}
	for n := range Node(table.Len()) {
		if !slices.Equal(table.In(n), in[n]) || table.Degree(n) != len(in[n])+len(table.Out(n)) {
			t.Errorf("node %d: In is %v and Degree %d, but edges come from %v", n, table.In(n), table.Degree(n), in[n])
		}
	}
	if got := table.Stats().Edges; got != edges {
		t.Errorf("%d edges are counted as %d", edges, got)
	}
}

func TestASavedTableNeedsNoLinking(t *testing.T) {
	code := sampleCode(t)
	data := mustLink(t, code(), nil).encode()
	again := mustLink(t, code(), data)
	if want := (Stats{Edges: 7, Files: 6, Unresolved: 1}); again.Relinked != 0 || again.Stats() != want || !bytes.Equal(again.encode(), data) {
		t.Errorf("%d files were relinked, to %+v; want none, and %+v", again.Relinked, again.Stats(), want)
	}
	checkEdges(t, again.Table)
}

func TestAnyChangedByteIsNoticed(t *testing.T) {
	data := mustLink(t, sampleCode(t)(), nil).encode()
	for i := range data {
		changed := slices.Clone(data)
		changed[i] ^= 1
		for _, damaged := range [][]byte{changed, data[:i]} {
			if _, err := decode(damaged); err == nil {
				t.Fatalf("damage at byte %d passes", i)
			}
		}
	}
}

// FuzzLinkFile seals its input, so that the checksum does not hide the reader.
func FuzzLinkFile(f *testing.F) {
	code := sampleCode(f)
	data := mustLink(f, code(), nil).encode()
	f.Add(data[:len(data)-4])
	f.Fuzz(func(t *testing.T, body []byte) {
		sealed := le.AppendUint32(slices.Clone(body), checksum(body))
		if table, err := decode(sealed); err == nil {
			checkEdges(t, table)
			checkEdges(t, mustLink(t, code(), sealed).Table)
		}
	})
}
