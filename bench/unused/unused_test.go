package unused

import (
	"os"
	"path/filepath"
	"testing"

	"stele-context/bench/harness"
)

func TestADefinitionGoesWithItsListings(t *testing.T) {
	file := filepath.Join(t.TempDir(), "a.ts")
	if err := os.WriteFile(file, []byte("function old() {\n}\nfunction older() {}\nexport { old as gone, older }\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := deleteAll(filepath.Dir(file), []row{{Symbol: "old", Path: "a.ts", Lines: "1-2", ListedAt: []string{"a.ts:4"}}}); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(file); string(got) != "\n\nfunction older() {}\nexport {  older }\n" {
		t.Errorf("got %q", got)
	}
}

func TestRecallCountsThePeersFindingsWithinRows(t *testing.T) {
	got := recallOf([]row{{Path: "a.go", Lines: "3-5"}}, "a.go:4:6: unreachable\na.go:6:6: unreachable\nb.go:4\n")
	if want := (harness.Share{Hits: 1, Total: 3}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAFindingInAnExportListCountsOnlyForItsOwnName(t *testing.T) {
	rows := []row{{Symbol: "old", Path: "a.ts", Lines: "1-2", ListedAt: []string{"a.ts:9"}}}
	if got, want := recallOf(rows, "a.ts:9 old\na.ts:9 older\n"), (harness.Share{Hits: 1, Total: 2}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
