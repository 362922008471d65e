package longtest

import "testing"

func TestOnlyAFullRunDoesEverything(t *testing.T) {
	for value, full := range map[string]bool{"": false, "0": false, "1": true} {
		t.Setenv("STELE_LONG_TESTS", value)
		ran := false
		t.Run("long", func(t *testing.T) {
			Require(t)
			ran = true
		})
		if ran != full || (Rounds(2, 9) == 9) != full || Takes(1, 3) != full || !Takes(3, 3) {
			t.Errorf("with %q: ran %v, %d rounds, takes %v and %v", value, ran, Rounds(2, 9), Takes(1, 3), Takes(3, 3))
		}
	}
}
