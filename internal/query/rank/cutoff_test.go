package rank

import (
	"slices"
	"testing"
)

func TestACutoffStopsAtTauOrAtMax(t *testing.T) {
	results := []*Result{{Relevance: 1}, {Relevance: 0.6}, {Relevance: 0.59}}
	for cutoff, want := range map[Cutoff]int{DefaultCutoff: 2, {Tau: 1, Max: 3}: 1, {Max: 2}: 2, {Max: 9}: 3} {
		if got := cutoff.Count(results); got != want {
			t.Errorf("%+v keeps %d, want %d", cutoff, got, want)
		}
	}
}

func TestOneSoundResultIsNotNoise(t *testing.T) {
	stray := &Result{Coverage: 0.1}
	if !AreNoise([]*Result{stray, stray}) {
		t.Error("stray words passed")
	}
	for _, sound := range []*Result{{Coverage: 0.12}, {ByVector: true}} {
		if AreNoise([]*Result{stray, sound}) {
			t.Errorf("coverage %v, by vector %v is noise", sound.Coverage, sound.ByVector)
		}
	}
}

func TestALesserResultCanVouchForAnAnswer(t *testing.T) {
	results := slices.Repeat([]*Result{{Coverage: 0.1}}, coverageRanks+1)
	results[2], results[coverageRanks] = &Result{Coverage: 0.6}, &Result{Coverage: 1}
	if got := (Ranking{Results: results}).BestCoverage(); got != 0.6 {
		t.Errorf("got %v, want 0.6", got)
	}
}
