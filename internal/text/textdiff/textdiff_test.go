package textdiff

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// apply patches a text, and checks every header and every quoted line on the way.
func apply(t *testing.T, before, diff string) string {
	if diff == "" {
		return before
	}
	old := slices.Collect(strings.Lines(before))
	var out []string
	at := 0
	for _, hunk := range strings.Split(strings.ReplaceAll(diff, "\n@@ ", "\n\x00"), "\x00")[1:] {
		header, body, _ := strings.Cut(hunk, "\n")
		var oldStart, oldCount, newStart, newCount int
		if _, err := fmt.Sscanf(header, "-%d,%d +%d,%d @@", &oldStart, &oldCount, &newStart, &newCount); err != nil {
			t.Fatalf("%q: %v", header, err)
		}
		oldStart, newStart = oldStart-min(1, oldCount), newStart-min(1, newCount)
		out, at = append(out, old[at:oldStart]...), oldStart
		lines := slices.Collect(strings.Lines(body))
		for i, line := range lines {
			if i+1 < len(lines) && lines[i+1][0] == '\\' {
				line = strings.TrimSuffix(line, "\n")
			}
			if line[0] == ' ' || line[0] == '-' {
				if old[at] != line[1:] {
					t.Fatalf("line %d is %q, not %q, in\n%s", at+1, old[at], line[1:], diff)
				}
				at++
			}
			if line[0] == ' ' || line[0] == '+' {
				out = append(out, line[1:])
			}
		}
		if at != oldStart+oldCount || len(out) != newStart+newCount {
			t.Fatalf("%q miscounts in\n%s", header, diff)
		}
	}
	return strings.Join(append(out, old[at:]...), "")
}

func commonLines(a, b []string) int {
	row := make([]int, len(b)+1)
	for _, line := range a {
		above := slices.Clone(row)
		for j := range b {
			if row[j+1] = max(row[j], above[j+1]); line == b[j] {
				row[j+1] = above[j] + 1
			}
		}
	}
	return row[len(b)]
}

func TestADiffIsShortestAndGivesTheNewText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	line := func() string { return []string{"a\n", "b\n", "\n", "-c\n", "+ d\n", "e"}[random.IntN(6)] }
	for range 3000 {
		var before, after string
		rarity := 2 + random.IntN(20)
		for range random.IntN(40) {
			next := line()
			if random.IntN(rarity) > 0 {
				before += next
			}
			if random.IntN(rarity) > 0 {
				after += next
			}
		}
		d := Compare(before, after)
		if got := apply(t, before, d.Unified("f")); got != after {
			t.Fatalf("from %q: got %q, want %q", before, got, after)
		}
		if common := commonLines(d.before, d.after); d.Removed != len(d.before)-common || d.Added != len(d.after)-common {
			t.Fatalf("from %q to %q: -%d +%d with %d lines in common", before, after, d.Removed, d.Added, common)
		}
	}
}

func TestTextsFarApartAreReplacedWhole(t *testing.T) {
	before, after := strings.Repeat("a\nsame\n", 5000), strings.Repeat("b\nsame\n", 5000)
	d := Compare(before, after)
	if len(d.Edits) != 1 || apply(t, before, d.Unified("f")) != after {
		t.Errorf("got %d edits, or a wrong text", len(d.Edits))
	}
}
