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

type decomposition struct {
	whole rune
	parts string
}

// Hangul syllables are numbered by their leading consonant, vowel and optional trailing consonant.
const (
	firstSyllable, lastSyllable = 0xAC00, 0xD7A3
	firstLead, firstVowel       = 0x1100, 0x1161
	noTrail                     = 0x11A7
	vowels, trails              = 21, 28
)

// appendDecomposed appends the canonical decomposition of r.
func appendDecomposed(parts []rune, r rune) []rune {
	if firstSyllable <= r && r <= lastSyllable {
		n := r - firstSyllable
		parts = append(parts, firstLead+n/trails/vowels, firstVowel+n/trails%vowels)
		if n%trails != 0 {
			parts = append(parts, noTrail+n%trails)
		}
		return parts
	}
	i := sort.Search(len(decompositions), func(i int) bool { return decompositions[i].whole >= r })
	if i == len(decompositions) || decompositions[i].whole != r {
		return append(parts, r)
	}
	for _, part := range decompositions[i].parts {
		parts = append(parts, part)
	}
	return parts
}

// isWordCharacter is \w of Unicode regular expressions.
func isWordCharacter(r rune) bool {
	return unicode.In(r, unicode.L, unicode.M, unicode.Nd, unicode.Nl, unicode.Pc, unicode.Other_Alphabetic, unicode.Join_Control)
}
