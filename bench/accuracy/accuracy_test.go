package accuracy

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"stele-context/bench/harness"
)

func describe(misses []miss) (lines []string) {
	for _, m := range misses {
		lines = append(lines, fmt.Sprintf("%s %s:%d", m.kind, m.at.File, m.at.Line))
	}
	return lines
}

func TestEachReferenceRowIsJudgedOnce(t *testing.T) {
	listed := map[site]bool{{"a", 1}: true, {"a", 2}: false, {"a", 4}: true, {"a", 5}: true, {"a", 6}: false, {"b", 1}: true}
	uses := setOf([]site{{"a", 1}, {"a", 2}, {"a", 3}})
	var got referenceScore
	misses := got.compare(target{"a", "f", []int{9}}, listed, uses, setOf([]site{{"a", 1}, {"a", 5}}), setOf([]string{"a"}))
	if want := (referenceScore{1, 2, harness.Share{Hits: 2, Total: 3}, harness.Share{Hits: 1, Total: 2}, harness.Share{Hits: 1, Total: 2}}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	want := []string{"name_only a:2", "unlisted a:3", "wrong a:4", "unjudged a:5", "unjudged b:1"}
	if !slices.Equal(describe(misses), want) {
		t.Errorf("got %q, want %q", describe(misses), want)
	}
}

func TestAnOutlineNeedsNameLineAndLastLine(t *testing.T) {
	var got outlineScore
	misses := got.compareExactly("a",
		[]declaration{{Name: "right", Line: 2, End: 3}, {Name: "short", Line: 4, End: 6}, {Name: "absent", Line: 7, End: 7},
			{Name: "field", Line: 8, Optional: true}, {Name: "local", Line: 9, Optional: true}},
		[]symbol{{Name: "right", Line: 2, Lines: "1-3"}, {Name: "right", Line: 2, Lines: "1-3"},
			{Name: "short", Line: 4, Lines: "4-5"}, {Name: "field", Line: 8, Lines: "8-8"}})
	if got.recall != (harness.Share{Hits: 1, Total: 3}) || got.precision != (harness.Share{Hits: 1, Total: 3}) {
		t.Errorf("recall %v and precision %v, want 1/3 each", got.recall, got.precision)
	}
	if want := []string{"last_line a:4", "missing a:7", "extra a:2"}; !slices.Equal(describe(misses), want) {
		t.Errorf("got %q, want %q", describe(misses), want)
	}
}

func TestOnlyClausesMatchInsideASymbol(t *testing.T) {
	declarations := []declaration{{Name: "M.run", Line: 1}, {Name: "run", Line: 3}, {Name: "run", Line: 9}}
	for clauses, want := range map[bool]harness.Share{false: {Hits: 1, Total: 3}, true: {Hits: 2, Total: 3}} {
		var got outlineScore
		got.compareNames(declarations, []symbol{{Name: "run", Line: 1, Lines: "1-4"}}, clauses)
		if got.recall != want {
			t.Errorf("clauses %v: got %v, want %v", clauses, got.recall, want)
		}
	}
}

func TestASampleJoinsOverloadsAndSkipsTests(t *testing.T) {
	got := sampleTargets([]declaration{
		{File: "a.py", Name: "f", Line: 1}, {File: "a.py", Name: "f", Line: 3},
		{File: "a.py", Name: "local", Optional: true}, {File: "tests/a.py", Name: "g"},
	}, 10, 1)
	if want := []target{{"a.py", "f", []int{1, 3}}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheCacheHoldsUntilRevisionSampleOrOracleChanges(t *testing.T) {
	folder, asked := t.TempDir(), 0
	o := oracle[int]{"counter", filepath.Join(folder, "source"), func(*harness.Sandbox, question) (int, error) { asked++; return asked, nil }}
	for _, step := range []struct {
		revision, name, source string
		want                   int
	}{{"r1", "f", "v1", 1}, {"r2", "f", "v1", 2}, {"r1", "g", "v1", 3}, {"r1", "f", "v2", 4}, {"r1", "f", "v1", 1}} {
		if err := os.WriteFile(o.source, []byte(step.source), 0o644); err != nil {
			t.Fatal(err)
		}
		got, err := o.askCached(nil, harness.Repository{Revision: step.revision}, question{Targets: []target{{Name: step.name}}}, folder)
		if got != step.want || err != nil {
			t.Errorf("%+v: got %d, %v", step, got, err)
		}
	}
}

func TestGoTypesBindsThroughAnAliasAndNotToALocal(t *testing.T) {
	q := question{
		Files:   []string{"main.go", "shape/shape.go"},
		Targets: []target{{"shape/shape.go", "Sides", []int{3}}, {"shape/shape.go", "Perimeter", []int{9}}},
	}
	got, err := goBindings(&harness.Sandbox{Tree: "../testdata/repos/go"}, q)
	if want := [][]site{{{"shape/shape.go", 10}}, {{"main.go", 7}}}; err != nil || !reflect.DeepEqual(got.Uses, want) {
		t.Errorf("got %v, %v; want %v", got.Uses, err, want)
	}
}
