package rank

import (
	"fmt"
	"strings"
	"testing"

	"stele-context/internal/index"
	"stele-context/internal/index/indextest"
)

func TestBlendPlacesTextsAndVectorMatchesAmongResults(t *testing.T) {
	chunk := map[string]*index.Chunk{}
	for f := range indextest.View(t, map[string]string{"a": "one", "b": "two", "c": "three", "d": "four"}).Under("") {
		chunk[f.Path()] = new(f.Chunk(0))
	}
	results := []*Result{
		{Chunk: *chunk["a"], Relevance: 1, Coverage: 0.8},
		{Chunk: *chunk["b"], Relevance: 0.5},
		{Chunk: *chunk["c"], Relevance: 0.2},
	}
	full, partial := StoredText{Source: "note", Coverage: 1}, StoredText{Source: "note", Coverage: 0.6}
	onC := StoredText{Source: "note", Coverage: 1, Chunk: chunk["c"]}
	for name, test := range map[string]struct {
		texts []StoredText
		near  []index.Chunk
		want  string
	}{
		"a fuller text leads, and the next is two results on": {
			texts: []StoredText{full, full}, want: "note[0]1 a:bm25[]1 b:bm25[]0.5 note[1]0.5 c:bm25[]0.2"},
		"a lesser text follows the first result, before a vector match": {
			texts: []StoredText{partial}, near: []index.Chunk{*chunk["d"]}, want: "a:bm25[]1 note[0]1 d:vector[]1 b:bm25[]0.5 c:bm25[]0.2"},
		"a chunk found twice keeps its best place": {
			near: []index.Chunk{*chunk["c"], *chunk["a"]}, want: "a:bm25[]1 c:vector[]1 b:bm25[]0.5"},
		"a row carries three texts at most": {
			texts: []StoredText{onC, onC, onC, onC}, want: "c:note[0 1 2]1 a:bm25[]1 b:bm25[]0.5"},
	} {
		var got []string
		for _, row := range Blend(results, test.texts, test.near) {
			text := fmt.Sprintf("%s%v%v", row.Source, row.Texts, row.Relevance)
			if row.Result != nil {
				text = row.Result.Chunk.File.Path() + ":" + text
			}
			got = append(got, text)
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
