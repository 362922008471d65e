package parity

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestTheMigrationGuideNamesEachKnownDifference(t *testing.T) {
	guide, err := os.ReadFile("../../MIGRATION.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range knownDifferences {
		tool, key := path[:strings.IndexAny(path, ".[")], path[strings.LastIndex(path, ".")+1:]
		if !slices.ContainsFunc(strings.Split(string(guide), "\n"), func(line string) bool {
			return strings.Contains(line, "`"+tool+"`") && strings.Contains(line, "`"+key+"`")
		}) {
			t.Errorf("no line of MIGRATION.md names %s", path)
		}
	}
}

func TestKeysAreComparedThroughListsAndNulls(t *testing.T) {
	decode := func(text string) []any {
		var value any
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		return []any{value}
	}
	k := newKeyComparison()
	k.compare("t",
		decode(`{"a":1,"gone":1,"rows":[{"x":1},{"y":{"z":1}}],"empty":[{"x":1}],"nulled":{"x":1}}`),
		decode(`{"a":null,"extra":1,"rows":[{"y":{}},{"x":1}],"empty":[],"nulled":null}`))
	if got := slices.Sorted(maps.Keys(k.missing)); !slices.Equal(got, []string{"t.gone", "t.nulled", "t.rows[].y.z"}) {
		t.Errorf("missing: %v", got)
	}
	if len(k.unseen) != 1 || !k.unseen["t.empty[]"] {
		t.Errorf("unseen: %v", k.unseen)
	}
}
