package quality

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stele-context/internal/query/rank"
)

func featured(path, feature string, value float64) hit {
	return hit{Path: path, Explain: []reason{{feature, value, 1}}}
}

func trialOf(repo, right string, candidates ...hit) trial {
	return trial{repo: repo, importance: 1, candidates: candidates, targets: []span{{Path: right}}, covers: hit.covers}
}

func TestRankingAgainHoldsBackRepeatedFiles(t *testing.T) {
	hits := []hit{featured("d", "x", 1), featured("a", "x", 9), featured("a", "x", 8), featured("b", "x", 7), featured("a", "x", 7)}
	order := ""
	for _, h := range (weights{"x": 1, sameFile: -1.5}).rank(hits) {
		order += h.Path
	}
	if order != "abada" {
		t.Errorf("got %s, want abada", order)
	}
}

func TestAHeldOutRepositoryTeachesItsOwnWeightsNothing(t *testing.T) {
	var trials []trial
	for _, name := range []string{"a", "b", "c"} {
		trials = append(trials, trialOf(name, "right", featured("wrong", "depth", 1), featured("right", "only_in_"+name, 1)))
	}
	heldOut, err := fitWithoutEachRepository(trials)
	if w := heldOut["a"][rank.Topic]; err != nil || w["only_in_a"] != 0 || w["only_in_b"] < 1 || w["depth"] > -1 {
		t.Errorf("got %v, %v", w, err)
	}
	if _, err := fitWithoutEachRepository(trials[:1]); err == nil {
		t.Error("one repository cannot be cross-validated")
	}
}

func TestTheFitRecoversKnownOdds(t *testing.T) {
	var trials []trial
	for _, right := range []string{"with", "with", "with", "without"} {
		trials = append(trials, trialOf("a", right, featured("with", "x", 1), featured("without", sameFile, 1)))
	}
	if w := fit(trials); len(w) != 1 || math.Abs(w["x"]/scoreScale-math.Log(3)) > 0.02 {
		t.Errorf("got %v, want x near %d log 3", w, scoreScale)
	}
}

func TestEachStyleHasItsOwnWeightsAndNoneChangesDirection(t *testing.T) {
	candidates := []hit{featured("with", "chunk_text", 1), {Path: "without"}}
	topic, message := trialOf("a", "with", candidates...), trialOf("a", "without", candidates...)
	message.style = rank.Message
	table := fitTable([]trial{topic, message})
	if table[rank.Topic]["chunk_text"] < 1 || table[rank.Message]["chunk_text"] != leastWeight {
		t.Errorf("got %v", table)
	}
	file := filepath.Join(t.TempDir(), "weights.go")
	if err := table.write(file); err != nil {
		t.Fatal(err)
	}
	if text, err := os.ReadFile(file); err != nil || !strings.Contains(string(text), "chunkText:") || !strings.Contains(string(text), ", 0, 0.1},") {
		t.Errorf("wrote %s, %v", text, err)
	}
}
