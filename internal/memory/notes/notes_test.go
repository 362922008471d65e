package notes

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
	"stele-context/internal/memory/anchor"
	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/memorytest"
	"stele-context/internal/memory/store"
)

const (
	red  = "def red():\n    return 1\n"
	blue = "def blue():\n    return 2\n"
)

func finderOf(t *testing.T, path, text string) (*anchor.Finder, index.File) {
	finder := memorytest.Finder(t, map[string]string{path: text})
	file, _ := finder.View().Find(path)
	return finder, file
}

func catalogIn(tx *store.Tx, finder *anchor.Finder) Catalog {
	return NewCatalog(finder, func(fn func(*store.Tx)) { fn(tx) }, Follow(tx, finder))
}

func ids(notes []store.Note) (found []int) {
	for _, n := range notes {
		found = append(found, n.ID)
	}
	return found
}

// annotated has notes 1 on a.py, 2 on its red, 3 on its blue and 4 on the project.
func annotated(t *testing.T) memorytest.Tx {
	use := memorytest.NewStore(t)
	finder, file := finderOf(t, "a.py", red+blue)
	symbols := file.Outline().Symbols
	use(func(tx *store.Tx) {
		Add(tx, store.Note{Target: "a.py", TargetType: Document, Anchor: finder.ToFile(file), Content: "Generated."})
		Add(tx, store.Note{Target: "red", TargetType: Symbol, Anchor: finder.ToSymbol(file, symbols[0]), Content: "Retries uploads twice.", Tags: []string{"net"}})
		Add(tx, store.Note{Target: "blue", TargetType: Symbol, Anchor: finder.ToSymbol(file, symbols[1]), Content: "Slow."})
		Add(tx, store.Note{Target: ".", TargetType: Project, Content: "Retry an upload."})
	})
	return use
}

func TestNewTidiesANoteOrRefusesIt(t *testing.T) {
	n, err := New(" ", " Project ", "Text.", []string{" a", "", "a", "b"})
	if err != nil || n.Target != "." || n.TargetType != Project || !slices.Equal(n.Tags, []string{"a", "b"}) {
		t.Errorf("New gives %+v, %v", n, err)
	}
	for name, c := range map[string]struct{ target, content, tag string }{
		"no target":    {"", "Text.", ""},
		"no content":   {"a.py", " \n", ""},
		"long content": {"a.py", strings.Repeat("x", store.MaxTextBytes+1), ""},
		"long tag":     {"a.py", "Text.", strings.Repeat("x", maxTagBytes+1)},
	} {
		_, err := New(c.target, Document, c.content, []string{c.tag})
		if _, ok := errors.AsType[*InvalidError](err); !ok {
			t.Errorf("%s: the error is %v", name, err)
		}
	}
}

func TestAnEditChangesOnlyWhatItNames(t *testing.T) {
	finder, _ := finderOf(t, "a.py", red+blue)
	annotated(t)(func(tx *store.Tx) {
		for _, c := range []struct {
			content  string
			tags     []string
			wantTags int
		}{{"New.", nil, 1}, {"", []string{}, 0}} {
			edit, err := NewEdit(c.content, c.tags, nil)
			if err != nil || !Update(tx, finder, 2, edit) || Update(tx, finder, 9, edit) {
				t.Fatalf("%+v did not reach note 2 alone: %v", c, err)
			}
			if n, _ := store.Notes.Get(tx, store.Key(2)); n.Content != "New." || len(n.Tags) != c.wantTags {
				t.Errorf("after %+v the note is %+v", c, n)
			}
		}
		if !Delete(tx, 2) || Delete(tx, 2) {
			t.Error("Delete must succeed exactly once")
		}
	})
}

func TestListFollowsARenamedFile(t *testing.T) {
	finder, file := finderOf(t, "b.py", red+blue)
	annotated(t)(func(tx *store.Tx) {
		for name, c := range map[string]struct {
			filter Filter
			want   []int
		}{
			"all":        {Filter{}, []int{4, 3, 2, 1}},
			"type":       {Filter{TargetType: Symbol}, []int{3, 2}},
			"text":       {Filter{Text: "UPLOAD"}, []int{4, 2}},
			"tag":        {Filter{Tags: []string{"other", " net"}}, []int{2}},
			"new path":   {Filter{Target: &Target{Name: "b.py", Path: "b.py", File: &file}}, []int{3, 2, 1}},
			"old path":   {Filter{Target: &Target{Name: "a.py", Path: "a.py"}}, []int{3, 2, 1}},
			"definition": {Filter{Target: &Target{Name: "b.py:red", Definitions: resolve.Definitions(finder.View(), "red")}}, []int{2}},
		} {
			if got := ids(List(tx, finder, c.filter)); !slices.Equal(got, c.want) {
				t.Errorf("%s: got %v, want %v", name, got, c.want)
			}
		}
		if got := ids(OnFile(tx, finder, Follow(tx, finder), file)); !slices.Equal(got, []int{1, 2, 3}) {
			t.Errorf("OnFile gives %v", got)
		}
	})
}

func TestANoteWhoseTargetIsGoneIsAnOrphan(t *testing.T) {
	finder, _ := finderOf(t, "a.py", "\n\n"+blue)
	annotated(t)(func(tx *store.Tx) {
		Add(tx, store.Note{Target: "lost", TargetType: Chunk, Anchor: store.Anchor{Path: "memory:lost"}})
		var got []Location
		for _, n := range List(tx, finder, Filter{}) {
			got = append(got, Locate(finder, n, func(path string) bool { return enrich.HasPath(tx, path) }))
		}
		want := []Location{
			{"lost", "memory:lost", 0, true, false}, {".", "", 0, false, false}, {"blue", "a.py", 3, false, false},
			{"red", "a.py", 0, true, false}, {"a.py", "a.py", 0, false, true},
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}

func TestADefinitionHasItsFilesNotesButNotItsNeighbours(t *testing.T) {
	finder, _ := finderOf(t, "a.py", red+blue)
	annotated(t)(func(tx *store.Tx) {
		d := resolve.Definitions(finder.View(), "red")[0]
		var got []int
		for _, n := range catalogIn(tx, finder).OnDefinition(d) {
			got = append(got, n.ID)
		}
		if !slices.Equal(got, []int{2, 1}) {
			t.Errorf("got %v", got)
		}
	})
}

func TestSearchPutsTheShortestFirstAndNarrowsToFiles(t *testing.T) {
	const query = "retrying uploads"
	finder, _ := finderOf(t, "a.py", red+blue)
	annotated(t)(func(tx *store.Tx) {
		catalog := catalogIn(tx, finder)
		for narrowed, want := range map[bool][]int{false: {4, 2}, true: {2}} {
			var got []int
			for _, m := range catalog.Search(query, func(index.File) bool { return true }, narrowed) {
				got = append(got, m.NoteID)
			}
			if !slices.Equal(got, want) {
				t.Errorf("narrowed=%v: got %v, want %v", narrowed, got, want)
			}
		}
	})
}
