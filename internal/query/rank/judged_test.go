package rank

import (
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stele-context/internal/extract/lang"
)

// ndcgFloor leaves room for the corpus to change a little with each release of Go.
const ndcgFloor = 0.925

// An answer is a file, or one definition in it.
type answer struct{ path, symbol string }

func (a answer) isIn(symbols []lang.Symbol) bool {
	return a.symbol == "" || slices.ContainsFunc(symbols, func(s lang.Symbol) bool { return s.Name == a.symbol })
}

type judgment struct {
	query   string
	answers []answer
}

func readJudgments(t *testing.T) (all []judgment) {
	text, err := os.ReadFile("testdata/judged.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		query, labels, ok := strings.Cut(line, "\t")
		if !ok {
			t.Fatalf("%q has no tab before its answers", line)
		}
		j := judgment{query: query}
		for label := range strings.FieldsSeq(labels) {
			name, symbol, _ := strings.Cut(label, ":")
			j.answers = append(j.answers, answer{name, symbol})
		}
		all = append(all, j)
	}
	return all
}

// indexJudgedPackages indexes each standard package that holds an answer, with its tests.
func indexJudgedPackages(t *testing.T, judgments []judgment) corpus {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	root := filepath.Join(strings.TrimSpace(string(goroot)), "src")
	var names []string
	for _, j := range judgments {
		for _, a := range j.answers {
			if !slices.Contains(names, a.path) {
				inPackage, _ := fs.Glob(os.DirFS(root), path.Dir(a.path)+"/*.go")
				names = append(names, inPackage...)
			}
		}
	}
	slices.Sort(names)
	return indexFiles(t, root, slices.Compact(names))
}

// ndcg returns the mean NDCG@10. A query needs one answer, so only the first that is found gains.
func (c corpus) ndcg(t *testing.T, judgments []judgment) float64 {
	sum := 0.0
	for _, j := range judgments {
		results := c.rank(t, Parse(j.query), usualOptions()).Results
		at := slices.IndexFunc(results[:min(len(results), 10)], func(r *Result) bool {
			return slices.ContainsFunc(j.answers, func(a answer) bool { return a.path == r.Chunk.File.Path() && a.isIn(r.Chunk.Symbols()) })
		})
		if at >= 0 {
			sum += 1 / math.Log2(float64(at+2))
		}
	}
	return sum / float64(len(judgments))
}

func TestJudgedQueriesFindTheirAnswers(t *testing.T) {
	judgments := readJudgments(t)
	if len(judgments) < 100 {
		t.Fatalf("only %d queries are judged", len(judgments))
	}
	c := indexJudgedPackages(t, judgments)
	for _, j := range judgments {
		for _, a := range j.answers {
			if f, ok := c.view.Find(a.path); !ok || !a.isIn(f.Outline().Symbols) {
				t.Errorf("%q: this release of Go has no %v; correct the label", j.query, a)
			}
		}
	}
	got := c.ndcg(t, judgments)
	t.Logf("NDCG@10 is %.4f for %d queries over %d files of %d bytes", got, len(judgments), c.view.Files, c.view.Bytes)
	if got < ndcgFloor {
		t.Errorf("NDCG@10 is %.4f, below the floor of %v", got, ndcgFloor)
	}

	saved := weights
	defer func() { weights = saved }()
	for f := fileText; f <= areaMatch; f++ {
		weights[f] = [StyleCount]float64{}
	}
	without := c.ndcg(t, judgments)
	t.Logf("without the weights of files and folders it is %.4f", without)
	if without >= ndcgFloor {
		t.Errorf("the floor of %v is too low to guard the weights of files and folders", ndcgFloor)
	}
}
