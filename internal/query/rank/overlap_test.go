package rank

import "testing"

func TestATextScoresItsShareOfTheTerms(t *testing.T) {
	for _, c := range []struct {
		query, text string
		want        float64
	}{
		{"sending mail", "def send_mail():", 1},
		{"the price of mail", "mail mail mail", 0.5},
		{"price", "def send_mail():", 0},
		{"the", "the", 0},
	} {
		if got := TermsOf(c.query).ShareIn(c.text); got != c.want {
			t.Errorf("%q in %q scores %v, want %v", c.query, c.text, got, c.want)
		}
	}
}
