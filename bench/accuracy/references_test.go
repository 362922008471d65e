package accuracy

import (
	"fmt"
	"slices"
	"testing"

	"stele-context/bench/harness"
)

func linesOf(file string, lines ...int) (sites []site) {
	for _, line := range lines {
		sites = append(sites, site{file, line})
	}
	return sites
}

func TestEachRowImplementationAndCalleeIsJudgedOnce(t *testing.T) {
	known := truth{
		candidate: candidate{Name: "f", Path: "a", Line: 9, Kind: "method"},
		Rename:    linesOf("a", 1, 2, 3, 9), Aliased: linesOf("a", 5), Implementations: linesOf("a", 1, 7),
		Callees: linesOf("a", 20, 22), CalleeAliases: [][]site{linesOf("a", 21, 20)},
	}
	listed := listing{
		outlined:        true,
		rows:            map[site]bool{{"a", 1}: true, {"a", 2}: false, {"a", 4}: true, {"a", 5}: true, {"a", 6}: false, {"unseen", 1}: true},
		implementations: linesOf("a", 1, 4), callees: linesOf("a", 21, 23),
	}
	var got referenceScore
	misses := describe(got.compare(known, listed, setOf([]string{"a"})))
	half := harness.Share{Hits: 1, Total: 2}
	want := referenceScore{
		complete: harness.Share{Total: 1}, wrongGuesses: 1,
		listed: harness.Share{Hits: 2, Total: 3}, right: half, resolved: harness.Share{Hits: 1, Total: 3},
		implementations: setScore{half, half}, callees: setScore{half, half},
	}
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	wantMisses := []string{"unresolved a:2", "unlisted a:3", "wrong a:4", "implementation a:7", "implementation a:4", "callee a:22", "callee a:23"}
	if !slices.Equal(misses, wantMisses) {
		t.Errorf("got %q, want %q", misses, wantMisses)
	}
}

func TestASampleFavoursFamiliesAndNamesakesAndSkipsTests(t *testing.T) {
	var all []candidate
	for i := range 1000 {
		all = append(all, candidate{Name: fmt.Sprint("f", i), Path: "a.py", Line: i},
			candidate{Name: fmt.Sprint("g", i), Path: "tests/a.py", Line: i, Family: true})
	}
	for i := range 4 {
		all = append(all, candidate{Name: fmt.Sprint("m", i), Path: "family.py", Line: i, Family: true},
			candidate{Name: "same", Path: "namesakes.py", Line: i})
	}
	sample, files := sampleCandidates(all, 12, 1), map[string]int{}
	for _, c := range sample {
		files[c.Path]++
	}
	if files["family.py"] != 4 || files["namesakes.py"] != 3 || files["a.py"] != 5 || len(sample) != 12 {
		t.Errorf("drew %v", files)
	}
	slices.Reverse(all)
	if !slices.Equal(sample, sampleCandidates(all, 12, 1)) || slices.Equal(sample, sampleCandidates(all, 12, 2)) {
		t.Error("a sample must depend on the seed, and not on the oracle's order")
	}
}

func TestGoTypesRenamesFamiliesAndEmbeddedFields(t *testing.T) {
	s := &harness.Sandbox{Tree: t.TempDir()}
	for file, text := range map[string]string{"go.mod": "module m\n", "a_test.go": "package m\nvar _ = Pipe{}.Close\n", "a.go": `package m
type Closer interface{ Close() }
type File struct{}
func (File) Close() {}
func (File) Sync() {}
type Syncer interface{ Close(); Sync() }
type Pipe struct{}
func (Pipe) Close() {}
type Other struct{}
func (Other) Close(int) {}
type Log struct{ File }
func use(l Log) {
	l.File.Sync()
	Close := func() {}
	Close()
}
`} {
		if err := s.Write(file, text); err != nil {
			t.Fatal(err)
		}
	}
	for _, test := range []struct{ sample, want string }{
		{`{"name":"Close","path":"a.go","line":4,"kind":"method","family":true}`, "[{a.go 2} {a.go 4} {a.go 6} {a.go 8} {a_test.go 2}] [] []"},
		{`{"name":"Syncer","path":"a.go","line":6,"kind":"type","family":true}`, "[{a.go 6}] [{a.go 3} {a.go 11}] []"},
		{`{"name":"File","path":"a.go","line":3,"kind":"type","family":true}`, "[{a.go 3} {a.go 4} {a.go 5} {a.go 11} {a.go 13}] [] []"},
		{`{"name":"use","path":"a.go","line":12,"kind":"function"}`, "[{a.go 12}] [] [{a.go 5}]"},
	} {
		output, err := askGoTypes(s, question{Root: ".", Sample: test.sample})
		if err != nil {
			t.Fatal(err)
		}
		truths, err := parseTruths(output)
		if err != nil || len(truths) != 1 {
			t.Fatalf("%s: got %q, %v", test.sample, output, err)
		}
		if got := fmt.Sprint(truths[0].Rename, sortedSites(setOf(truths[0].Implementations)), truths[0].Callees); got != test.want {
			t.Errorf("%s: got %s, want %s", test.sample, got, test.want)
		}
	}
}
