package grep

import (
	"context"
	"strings"
	"testing"
)

// A lapsing context is cancelled once it has been asked some times.
type lapsing struct {
	context.Context
	left int
}

func (c *lapsing) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestARegexCanBeCancelledInsideALongLine(t *testing.T) {
	p, err := Compile(`[ab ]{1000}\d`, Syntax{Regex: true})
	if err != nil {
		t.Fatal(err)
	}
	line := []byte(strings.Repeat("ab ", 1000) + "7")
	for ctx, want := range map[context.Context]int{t.Context(): 1, &lapsing{t.Context(), 100}: 0} {
		got := 0
		for start, end := range p.Matcher().Matches(ctx, line) {
			if got++; start != 2000 || end != 3001 {
				t.Errorf("a match from %d to %d", start, end)
			}
		}
		if got != want {
			t.Errorf("got %d matches, want %d", got, want)
		}
	}
}
