package rank

import "testing"

func TestShareCountsEachStemOnceAndNoStopWord(t *testing.T) {
	words := NewWordSet("the retries of uploads")
	for text, want := range map[string]float64{"Retry an upload.": 1, "retry, retry": 0.5, "the end of it": 0, "": 0} {
		if got := words.Share(text); got != want {
			t.Errorf("Share(%q) = %v, want %v", text, got, want)
		}
	}
}
