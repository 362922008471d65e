package accent

import "testing"

func TestComposeUndoesDecomposition(t *testing.T) {
	for _, word := range []string{"", "plain", "CAFÉ", "Ångström", "Việt", "άλφα", "йод", "データ", "승인", "가"} {
		var parts []rune
		for _, r := range word {
			parts = AppendDecomposed(parts, r)
		}
		if got := string(Compose([]byte(string(parts)))); got != word {
			t.Errorf("%+q composes to %+q, want %+q", string(parts), got, word)
		}
	}
}

func TestAMarkWithoutACharacterStays(t *testing.T) {
	for _, text := range []string{"\u0301a", "q\u0301", "a\u1161", "각\u11a8"} {
		if got := string(Compose([]byte(text))); got != text {
			t.Errorf("%+q became %+q", text, got)
		}
	}
}
