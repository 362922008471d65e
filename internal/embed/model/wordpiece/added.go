package wordpiece

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"stele-context/internal/sys/order"
)

// An addedToken is found in the text as it stands, before the text is split into words.
type addedToken struct {
	ID         int32  `json:"-"`
	Content    string `json:"content"`
	SingleWord bool   `json:"single_word"`
	StripLeft  bool   `json:"lstrip"`
	StripRight bool   `json:"rstrip"`
	Normalised bool   `json:"normalized"`
}

// An addedSet finds added tokens. Some static models have thousands.
type addedSet struct {
	tokens []addedToken // sorted by content
	starts [256]bool    // the bytes with which a token starts
}

func newAddedSet(tokens []addedToken) addedSet {
	tokens = slices.DeleteFunc(tokens, func(t addedToken) bool { return t.Content == "" })
	order.Stable(tokens, func(a, b addedToken) int { return strings.Compare(a.Content, b.Content) })
	set := addedSet{tokens: slices.CompactFunc(tokens, func(a, b addedToken) bool { return a.Content == b.Content })}
	for _, token := range set.tokens {
		set.starts[token.Content[0]] = true
	}
	return set
}

// split yields each token in text with the text before it, and then the rest with nil.
func (s *addedSet) split(text string) iter.Seq2[string, *addedToken] {
	return func(yield func(string, *addedToken) bool) {
		done := 0
		for at := 0; at < len(text) && len(s.tokens) > 0; at++ {
			if !s.starts[text[at]] {
				continue
			}
			token := s.longestPrefix(text[at:])
			if token == nil {
				continue
			}
			start, end := at, at+len(token.Content)
			at = end - 1 // even a match that is turned down hides those that overlap it
			if token.SingleWord && touchesWord(text[:start], text[end:]) {
				continue
			}
			before := text[min(done, start):start]
			if token.StripLeft {
				before = strings.TrimRightFunc(before, unicode.IsSpace)
			}
			if !yield(before, token) {
				return
			}
			if done = end; token.StripRight {
				done = len(text) - len(strings.TrimLeftFunc(text[end:], unicode.IsSpace))
			}
		}
		yield(text[done:], nil)
	}
}

// longestPrefix returns the longest token with which text starts, or nil.
func (s *addedSet) longestPrefix(text string) *addedToken {
	for {
		i, found := slices.BinarySearchFunc(s.tokens, text, func(t addedToken, text string) int {
			return strings.Compare(t.Content, text)
		})
		if found {
			return &s.tokens[i]
		}
		if i == 0 {
			return nil
		}
		// Any token that starts the text also starts the token sorted just before the text.
		before, shared := s.tokens[i-1].Content, 0
		for shared < len(before) && before[shared] == text[shared] {
			shared++
		}
		text = text[:shared]
	}
}

func touchesWord(before, after string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	return isWordCharacter(last) || isWordCharacter(next)
}
