// Package textdiff compares two texts line by line, in bounded time.
package textdiff

import (
	"slices"
	"strings"
)

// Past either bound, all lines from the first difference to the last count as replaced.
const (
	maxDistance = 1500
	maxSteps    = 20_000_000
)

// An Edit replaces the old lines [OldStart, OldEnd) with the new lines [NewStart, NewEnd). Lines
// count from 0.
type Edit struct{ OldStart, OldEnd, NewStart, NewEnd int }

// A Diff is what turns one text into another.
type Diff struct {
	Edits          []Edit
	Added, Removed int

	before, after []string
}

// Compare returns the difference between two texts. It is always correct, and the shortest unless
// the texts are far apart.
func Compare(before, after string) Diff {
	d := Diff{before: slices.Collect(strings.Lines(before)), after: slices.Collect(strings.Lines(after))}
	a, b, head := d.before, d.after, 0
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b, head = a[1:], b[1:], head+1
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	for _, e := range shortest(numbered(a, b)) {
		d.Edits = append(d.Edits, Edit{e.OldStart + head, e.OldEnd + head, e.NewStart + head, e.NewEnd + head})
		d.Removed += e.OldEnd - e.OldStart
		d.Added += e.NewEnd - e.NewStart
	}
	return d
}

// numbered gives equal lines equal numbers, so that a step costs the same however long they are.
func numbered(a, b []string) (x, y []int) {
	numbers := map[string]int{}
	var all []int
	for _, line := range slices.Concat(a, b) {
		if numbers[line] == 0 {
			numbers[line] = len(numbers) + 1
		}
		all = append(all, numbers[line])
	}
	return all[:len(a)], all[len(a):]
}

// shortest is Myers's greedy search. rounds[d][i] is how many lines of a are used up at best after
// i deletions and d-i insertions.
func shortest(a, b []int) []Edit {
	var rounds [][]int
	for d, steps := 0, 0; d <= maxDistance && steps < maxSteps; d++ {
		reach := make([]int, d+1)
		for i := range reach {
			x := 0
			if d > 0 {
				x, _ = arrive(rounds[d-1], i)
			}
			y := x + d - 2*i
			for x < len(a) && y < len(b) && a[x] == b[y] {
				x, y, steps = x+1, y+1, steps+1
			}
			if x == len(a) && y == len(b) {
				return retrace(rounds, i)
			}
			reach[i] = x
		}
		rounds = append(rounds, reach)
	}
	return []Edit{{0, len(a), 0, len(b)}}
}

// arrive returns how far one more edit gets a path with i deletions, and whether that edit deletes.
func arrive(previous []int, i int) (x int, deletes bool) {
	if i == len(previous) || i > 0 && previous[i-1] >= previous[i] {
		return previous[i-1] + 1, true
	}
	return previous[i], false
}

// retrace walks back from the path that reached the end with i deletions.
func retrace(rounds [][]int, i int) (edits []Edit) {
	for d := len(rounds); d > 0; d-- {
		x, deletes := arrive(rounds[d-1], i)
		y := x + d - 2*i
		e := Edit{x, x, y - 1, y}
		if deletes {
			e, i = Edit{x - 1, x, y, y}, i-1
		}
		if n := len(edits) - 1; n >= 0 && edits[n].OldStart == x && edits[n].NewStart == y {
			edits[n].OldStart, edits[n].NewStart = e.OldStart, e.NewStart
		} else {
			edits = append(edits, e)
		}
	}
	slices.Reverse(edits)
	return edits
}
