// Package spell finds the word that someone probably meant.
package spell

import "strings"

// Nearest returns the choice closest to word, or "" when none is close enough to suggest.
func Nearest(word string, choices []string) string {
	word = strings.ToLower(word)
	best, bestDistance := "", max(2, len(word)/3)+1
	for _, choice := range choices {
		lower := strings.ToLower(choice)
		d := Distance(word, lower, bestDistance)
		if len(word) >= 3 && strings.Contains(lower, word) {
			d = min(d, 2)
		}
		if d < bestDistance {
			best, bestDistance = choice, d
		}
	}
	return best
}

// Distance counts the insertions, deletions, replacements and swaps of neighbouring bytes that
// turn a into b. Any distance of limit or more is reported as limit.
func Distance(a, b string, limit int) int {
	if len(a)-len(b) >= limit || len(b)-len(a) >= limit {
		return limit
	}
	n := len(b) + 1
	rows := make([]int, 3*n)
	older, previous, row := rows[:n], rows[n:2*n], rows[2*n:]
	for j := range previous {
		previous[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		least := i
		for j := 1; j <= len(b); j++ {
			replace := previous[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			row[j] = min(replace, previous[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
			least = min(least, row[j])
		}
		if least > limit {
			return limit
		}
		older, previous, row = previous, row, older
	}
	return min(previous[len(b)], limit)
}
