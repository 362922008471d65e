// Package porter reduces English words to their stems by the algorithm in
// M. F. Porter, "An algorithm for suffix stripping" (1980). It follows the
// author's later revisions: "bli" and "logi" in step 2, and words of one or
// two letters left alone.
package porter

// A rule rewrites a suffix. No replacement is longer than its suffix.
type rule struct{ suffix, replacement string }

// A step holds rules by their last letter. Only the first that fits is tried.
type step [26][]rule

func newStep(rules []rule) *step {
	var s step
	for _, r := range rules {
		last := r.suffix[len(r.suffix)-1] - 'a'
		s[last] = append(s[last], r)
	}
	return &s
}

var (
	step2 = newStep([]rule{
		{"ational", "ate"}, {"tional", "tion"}, {"enci", "ence"}, {"anci", "ance"}, {"izer", "ize"},
		{"bli", "ble"}, {"alli", "al"}, {"entli", "ent"}, {"eli", "e"}, {"ousli", "ous"},
		{"ization", "ize"}, {"ation", "ate"}, {"ator", "ate"}, {"alism", "al"}, {"iveness", "ive"},
		{"fulness", "ful"}, {"ousness", "ous"}, {"aliti", "al"}, {"iviti", "ive"}, {"biliti", "ble"},
		{"logi", "log"},
	})
	step3 = newStep([]rule{
		{"icate", "ic"}, {"ative", ""}, {"alize", "al"}, {"iciti", "ic"}, {"ical", "ic"},
		{"ful", ""}, {"ness", ""},
	})
	step4 = newStep([]rule{
		{"al", ""}, {"ance", ""}, {"ence", ""}, {"er", ""}, {"ic", ""}, {"able", ""}, {"ible", ""},
		{"ant", ""}, {"ement", ""}, {"ment", ""}, {"ent", ""}, {"sion", "s"}, {"tion", "t"}, {"ou", ""},
		{"ism", ""}, {"ate", ""}, {"iti", ""}, {"ous", ""}, {"ive", ""}, {"ize", ""},
	})
)

// Stem overwrites word, which is lower-case ASCII, with its stem and returns
// that prefix of word.
func Stem(word []byte) []byte {
	if len(word) <= 2 {
		return word
	}
	word = stripTense(stripPlural(word))
	if last := len(word) - 1; word[last] == 'y' && hasVowel(word[:last]) {
		word[last] = 'i'
	}
	word = step2.apply(word, 1)
	word = step3.apply(word, 1)
	word = step4.apply(word, 2)
	return tidyEnd(word)
}

// stripPlural is step 1a.
func stripPlural(word []byte) []byte {
	switch {
	case ends(word, "sses"), ends(word, "ies"):
		return word[:len(word)-2]
	case ends(word, "s") && !ends(word, "ss"):
		return word[:len(word)-1]
	}
	return word
}

// stripTense is step 1b.
func stripTense(word []byte) []byte {
	var stem []byte
	switch {
	case ends(word, "eed"):
		if measure(word[:len(word)-3]) > 0 {
			return word[:len(word)-1]
		}
	case ends(word, "ed"):
		stem = word[:len(word)-2]
	case ends(word, "ing"):
		stem = word[:len(word)-3]
	}
	if !hasVowel(stem) {
		return word
	}
	last := len(stem) - 1
	switch c := stem[last]; {
	case ends(stem, "at"), ends(stem, "bl"), ends(stem, "iz"), endsShort(stem) && measure(stem) == 1:
		return append(stem, 'e')
	case last > 0 && c == stem[last-1] && !endsInVowel(stem) && c != 'l' && c != 's' && c != 'z':
		return stem[:last]
	}
	return stem
}

// apply rewrites the suffix of word if what precedes it measures enough.
func (s *step) apply(word []byte, minMeasure int) []byte {
	last := word[len(word)-1] - 'a'
	if int(last) >= len(s) {
		return word
	}
	for _, r := range s[last] {
		if !ends(word, r.suffix) {
			continue
		}
		stem := word[:len(word)-len(r.suffix)]
		measured := stem
		if len(r.replacement) == 1 && r.suffix[1:] == "ion" {
			measured = word[:len(stem)+1] // the s or t before "ion" is part of the stem
		}
		if measure(measured) >= minMeasure {
			return append(stem, r.replacement...)
		}
		break
	}
	return word
}

// tidyEnd is step 5.
func tidyEnd(word []byte) []byte {
	if ends(word, "e") {
		stem := word[:len(word)-1]
		if m := measure(stem); m > 1 || m == 1 && !endsShort(stem) {
			word = stem
		}
	}
	if ends(word, "ll") && measure(word) > 1 {
		return word[:len(word)-1]
	}
	return word
}

func ends(word []byte, suffix string) bool {
	start := len(word) - len(suffix)
	return start >= 0 && word[start] == suffix[0] && string(word[start:]) == suffix
}

var plainVowel = [256]bool{'a': true, 'e': true, 'i': true, 'o': true, 'u': true}

// measure counts the places where a consonant follows a vowel.
func measure(stem []byte) int {
	m, afterVowel := 0, false
	for i, c := range stem {
		vowel := plainVowel[c] || c == 'y' && i > 0 && !afterVowel
		if afterVowel && !vowel {
			m++
		}
		afterVowel = vowel
	}
	return m
}

func hasVowel(stem []byte) bool {
	for i, c := range stem {
		if plainVowel[c] || c == 'y' && i > 0 {
			return true
		}
	}
	return false
}

// endsInVowel counts y as a vowel when it follows a consonant.
func endsInVowel(stem []byte) bool {
	last := len(stem) - 1
	return plainVowel[stem[last]] || stem[last] == 'y' && last > 0 && !endsInVowel(stem[:last])
}

// endsShort reports whether stem ends consonant, vowel, consonant, the last not w, x or y.
func endsShort(stem []byte) bool {
	n := len(stem)
	if n < 3 || stem[n-1] == 'w' || stem[n-1] == 'x' || stem[n-1] == 'y' {
		return false
	}
	return !endsInVowel(stem) && endsInVowel(stem[:n-1]) && !endsInVowel(stem[:n-2])
}
