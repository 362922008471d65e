package rank

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"stele-context/internal/index"
	"stele-context/internal/text/terms"
)

const (
	// A shorter word is one slip away from too many others, and a longer one is not a word.
	minTypoWord, maxTypoWord = 5, 24
	// A query with more unknown words is about something else, or is a pasted log.
	maxTypos = 2
)

// A Correction is a word of a query that the project lacks, and the one it was read as.
type Correction struct{ From, To string }

// Correct mends the words of a query that no file has, but that are one slip from a word that some do.
func Correct(v *index.View, query string) (string, []Correction) {
	if style, _ := readStyle(strings.TrimSpace(query)); style == Message {
		return query, nil // A program wrote it.
	}
	suspects, distinct := unknownParts(v, query)
	if distinct > 2*maxTypos {
		return query, nil
	}
	var made []Correction
	var mended strings.Builder
	end := 0
	for _, s := range suspects {
		i := slices.IndexFunc(made, func(c Correction) bool { return c.From == s.part })
		if i < 0 && len(made) < maxTypos {
			if meant := nearestWord(v, strings.ToLower(s.part)); meant != "" {
				i, made = len(made), append(made, Correction{s.part, inCaseOf(s.part, meant)})
			}
		}
		if i >= 0 {
			mended.WriteString(query[end:s.offset] + made[i].To)
			end = s.offset + len(s.part)
		}
	}
	return mended.String() + query[end:], made
}

// A suspect is a word of a query, or a part of one, that may be mistyped.
type suspect struct {
	part   string
	offset int
}

// unknownParts lists in order what the project lacks, and counts the different ones.
func unknownParts(v *index.View, query string) (suspects []suspect, distinct int) {
	seen := map[string]bool{}
	start := len(request().FindString(query))
	for offset, word := range terms.Words([]byte(query[start:])) {
		for _, part := range terms.AppendParts(nil, word) {
			at, end := terms.Locate(word, part)
			if part[0] >= utf8.RuneSelf || end-at != len(part) {
				continue // Only ASCII that stands in the query as it is can be corrected.
			}
			if isUnknown(v, part) && v.CountFilesWithWord(string(terms.AppendFold(nil, word))) == 0 {
				suspects, seen[string(part)] = append(suspects, suspect{string(part), start + offset + at}), true
			}
		}
	}
	return suspects, len(seen)
}

// inCaseOf gives a lower-case word the capitals of the one that it replaces.
func inCaseOf(typed, word string) string {
	switch {
	case typed == strings.ToUpper(typed):
		return strings.ToUpper(word)
	case typed[0] < 'a':
		return strings.ToUpper(word[:1]) + word[1:]
	}
	return word
}

func isUnknown(v *index.View, part []byte) bool {
	isLetters := !bytes.ContainsFunc(part, func(r rune) bool { return r|0x20 < 'a' || r|0x20 > 'z' })
	if len(part) < minTypoWord || len(part) > maxTypoWord || !isLetters || IsStopWord(part) {
		return false
	}
	term := termOf(string(part))
	return !weakTerms()[term] && relatives()[term] == nil && !v.HasTerm(term) && !v.HasTerm(string(terms.CompoundMark)+term)
}

// nearestWord returns the project's most common word that is one slip from word, or "".
func nearestWord(v *index.View, word string) string {
	best, bestFiles := "", 0
	slips(word, func(other string, swapped bool) {
		// A swap hardly ever makes another word, so there a stem will do. The word may occur only
		// inflected, or as part of a name.
		files := 2 * v.CountFilesWithWord(other)
		if files == 0 && swapped && v.HasTerm(termOf(other)) {
			files = 1
		}
		if files > bestFiles {
			best, bestFiles = other, files
		}
	})
	return best
}

// slips visits what word may have been before two letters were swapped, or one was added, dropped
// or mistyped. The first letter is seldom wrong, and changing it finds unrelated words.
func slips(word string, visit func(other string, swapped bool)) {
	for i := 1; i < len(word); i++ {
		visit(word[:i-1]+word[i:i+1]+word[i-1:i]+word[i+1:], true)
	}
	for i := 1; i <= len(word); i++ {
		if i < len(word) {
			visit(word[:i]+word[i+1:], false)
		}
		for letter := 'a'; letter <= 'z'; letter++ {
			visit(word[:i]+string(letter)+word[i:], false)
			if i < len(word) {
				visit(word[:i]+string(letter)+word[i+1:], false)
			}
		}
	}
}
