package indexing_test

import (
	"testing"

	"stele-context/internal/tools/indexing"
	"stele-context/internal/tools/status"
	"stele-context/internal/tools/tooltest"
)

func TestIndexCountsWhatTheWalkSkippedUnderAFolder(t *testing.T) {
	p := tooltest.New(t, map[string]string{
		".gitignore": "*.log\n", "src/a.go": "package a\n", "src/.env": "A=1\n", "src/run.log": "x\n", "src2/run.log": "x\n",
	})
	inDoctor := 0
	for _, n := range p.Ask("doctor", "").Value.(status.Doctor).Skipped {
		inDoctor += n
	}
	for paths, want := range map[string]int{`"src"`: 2, `"src","src/.env"`: 2, `"src/a.go"`: 0, `"."`: inDoctor} {
		if r := p.Ask("index", `"paths":[`+paths+`]`).Value.(indexing.IndexResult); r.SkippedCount != want || len(r.Skipped) != want {
			t.Errorf("%s: skipped %d, %+v; want %d", paths, r.SkippedCount, r.Skipped, want)
		}
	}
}
