package accuracy

import (
	"fmt"
	"os"
	"path/filepath"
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
		got, err := o.askCached(nil, harness.Repository{Revision: step.revision}, question{Sample: step.name}, folder)
		if got != step.want || err != nil {
			t.Errorf("%+v: got %d, %v", step, got, err)
		}
	}
}
