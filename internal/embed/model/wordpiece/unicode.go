package wordpiece

import (
	"sort"
	"unicode"
)

// A span gives one value to a run of characters.
type span struct{ first, last, value rune }

// valueOf returns what a sorted table holds for r, or 0.
func valueOf(table []span, r rune) rune {
	i := sort.Search(len(table), func(i int) bool { return table[i].last >= r })
	if i < len(table) && table[i].first <= r {
		return table[i].value
	}
	return 0
}

func in(table []span, r rune) bool { return valueOf(table, r) != 0 }

// isWordCharacter is \w of Unicode regular expressions.
func isWordCharacter(r rune) bool {
	return unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Pc, unicode.Other_Alphabetic, unicode.Join_Control)
}
