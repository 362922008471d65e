package annotations_test

import (
	"fmt"
	"slices"
	"testing"

	"stele-context/internal/tools/call"
	"stele-context/internal/tools/search"
	"stele-context/internal/tools/symbols"
	"stele-context/internal/tools/tooltest"
)

func TestANoteAndASummaryFollowTheirChunk(t *testing.T) {
	p := tooltest.New(t, map[string]string{"a.py": "def red():\n    return 1\n"})
	old := p.RankedRows(`"query": "red"`)[0].ChunkID
	p.Ask("annotate", fmt.Sprintf(`"target": %q, "target_type": "chunk", "content": "Fragile."`, old))
	p.Ask("store_semantic_summary", fmt.Sprintf(`"chunk_id": %q, "summary": "Paints the fence."`, old))
	if got := p.Ask("get_symbol", `"name": "red"`).Value.(symbols.SymbolSource).Summaries; len(got) != 1 || got[0].Stale {
		t.Fatalf("before the edit, summaries are %+v", got)
	}

	p.Write("a.py", "def red():\n    return 22\n")
	row := p.RankedRows(`"query": "painting fences"`)[0]
	if row.ChunkID == old || row.Source != "summary" || !row.Tier2Present || !row.Notes[0].Stale {
		t.Errorf("the summary's row is %+v", row)
	}
	for _, id := range []string{old, row.ChunkID} {
		notes := p.Ask("get_annotations", fmt.Sprintf(`"target": %q`, id)).Value.([]call.NoteRow)
		if len(notes) != 1 || notes[0].Target != row.ChunkID || notes[0].Orphaned {
			t.Errorf("the notes on %s are %+v", id, notes)
		}
	}
	symbol := p.Ask("get_symbol", `"name": "red"`).Value.(symbols.SymbolSource)
	if len(symbol.Annotations) != 1 || len(symbol.Summaries) != 1 || !symbol.Summaries[0].Stale {
		t.Errorf("beside the code is %+v", symbol.SymbolMemory)
	}
}

func TestPagesOfCodeAndNotesAgreeWithTheWhole(t *testing.T) {
	files := map[string]string{"other.py": "def blue():\n    pass\n"}
	for i := range 9 {
		files[fmt.Sprintf("f%d.py", i)] = fmt.Sprintf("def job%d():\n    return 'lantern'\n", i)
	}
	p := tooltest.New(t, files)
	for _, target := range []string{"f8.py", "job8", "blue", "."} {
		p.Ask("annotations", fmt.Sprintf(`"action": "create", "target": %q, "content": "Lanterns."`, target))
	}
	paths := func(members string) (paths []string) {
		for _, row := range p.RankedRows(`"query": "lantern", ` + members) {
			paths = append(paths, row.DocumentPath)
		}
		return paths
	}
	var paged []string
	for offset := 0; offset < 15; offset += 3 {
		paged = append(paged, paths(fmt.Sprintf(`"top_k": 3, "offset": %d`, offset))...)
	}
	whole := paths(`"top_k": 20`)
	if len(whole) != 11 || !slices.Equal(paged, whole) || whole[0] != "" || whole[3] != "other.py" || whole[6] != "f8.py" {
		t.Errorf("pages give %q, and one call %q", paged, whole)
	}
}

func TestHybridAddsChunksThatOnlyVectorsFind(t *testing.T) {
	p := tooltest.New(t, map[string]string{"a.py": "def red():\n    pass\n", "b.py": "def crimson():\n    pass\n"})
	for _, name := range []string{"red", "crimson"} {
		id := p.RankedRows(fmt.Sprintf(`"query": %q`, name))[0].ChunkID
		p.Ask("store_embedding", fmt.Sprintf(`"chunk_id": %q, "vector": [1, 2, 3]`, id))
	}
	if rows := p.RankedRows(`"query": "red"`); len(rows) != 1 {
		t.Errorf("keywords find %+v", rows)
	}
	got := p.Ask("query", `"query": "red", "search_mode": "hybrid"`).Value.(search.QueryResult)
	if len(got.Results) != 2 || got.Results[1].Source != "vector" || got.AppliedDefaults.SearchMode != "hybrid" {
		t.Errorf("hybrid finds %+v", got)
	}
}

func TestAMemoryChunkIsARowOfItsOwnAndTakesNotes(t *testing.T) {
	p := tooltest.New(t, map[string]string{"a.py": "def red():\n    pass\n"})
	p.Ask("llm_embed", `"text": "Invoices are rounded per line.", "chunk_id": "billing"`)
	rows := p.RankedRows(`"query": "invoice rounding"`)
	if len(rows) != 1 || rows[0].Source != "memory" || rows[0].DocumentPath != "memory:billing" {
		t.Fatalf("search finds %+v", rows)
	}
	p.Ask("annotate", fmt.Sprintf(`"target": %q, "target_type": "chunk", "content": "Since May."`, rows[0].ChunkID))
	if notes := p.Ask("get_annotations", `"target": "billing"`).Value.([]call.NoteRow); len(notes) != 1 || notes[0].Orphaned {
		t.Errorf("its notes are %+v", notes)
	}
}
