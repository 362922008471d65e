// Package wordpiece turns text into the token ids of a BERT vocabulary, as Hugging Face's
// tokenizers library does for the same tokenizer.json.
package wordpiece

import (
	"math"
	"slices"
	"unicode"
	"unicode/utf8"
)

// A Tokenizer is safe for concurrent use.
type Tokenizer struct {
	normaliser normaliser
	// Added tokens are sought before and after normalising.
	raw, normalised addedSet
	added           map[string]int32 // those that are not also pieces

	pieces        map[string]int32
	continuations map[string]int32 // pieces that continue a word, without their prefix
	longestPiece  int              // in bytes
	longestWord   int              // in characters
	unknown       int32
	size          int
}

// ID returns the id of a piece or an added token.
func (t *Tokenizer) ID(piece string) (int32, bool) {
	if id, ok := t.pieces[piece]; ok {
		return id, true
	}
	id, ok := t.added[piece]
	return id, ok
}

// Unknown returns the id given to a word that the vocabulary cannot spell.
func (t *Tokenizer) Unknown() int32 { return t.unknown }

// Size returns one more than the highest id.
func (t *Tokenizer) Size() int { return t.size }

// MedianLength returns the median number of characters in a token, rounded down.
func (t *Tokenizer) MedianLength() int {
	lengths := make([]int, 0, len(t.pieces)+len(t.added))
	for _, tokens := range []map[string]int32{t.pieces, t.added} {
		for token := range tokens {
			lengths = append(lengths, utf8.RuneCountInString(token))
		}
	}
	slices.Sort(lengths)
	return (lengths[(len(lengths)-1)/2] + lengths[len(lengths)/2]) / 2
}

// Append appends the first limit ids of text to ids. It adds no [CLS] or [SEP].
func (t *Tokenizer) Append(ids []int32, text string, limit int) []int32 {
	end := len(ids) + min(max(limit, 0), math.MaxInt-len(ids))
	for before, token := range t.raw.split(text) {
		if ids = t.appendNormalised(ids, t.normaliser.apply(before), end); token != nil {
			ids = append(ids, token.ID)
		}
		if len(ids) >= end {
			return ids[:end]
		}
	}
	return ids
}

// appendNormalised stops soon after ids has grown to the length end, as appendWords does.
func (t *Tokenizer) appendNormalised(ids []int32, text string, end int) []int32 {
	for before, token := range t.normalised.split(text) {
		if ids = t.appendWords(ids, before, end); token != nil {
			ids = append(ids, token.ID)
		}
		if len(ids) >= end {
			break
		}
	}
	return ids
}

// appendWords splits at spaces and around each punctuation character.
func (t *Tokenizer) appendWords(ids []int32, text string, end int) []int32 {
	start := 0
	for at, r := range text {
		if 'a' <= r && r <= 'z' {
			continue
		}
		space := unicode.IsSpace(r)
		if !space && !in(punctuation, r) {
			continue
		}
		ids = t.appendPieces(ids, text[start:at])
		if start = at + utf8.RuneLen(r); !space {
			ids = t.appendPieces(ids, text[at:start])
		}
		if len(ids) >= end {
			return ids
		}
	}
	return t.appendPieces(ids, text[start:])
}

// appendPieces covers a word with the longest pieces, from the left.
func (t *Tokenizer) appendPieces(ids []int32, word string) []int32 {
	if len(word) > t.longestWord && utf8.RuneCountInString(word) > t.longestWord {
		return append(ids, t.unknown)
	}
	first := len(ids)
	for pieces := t.pieces; word != ""; pieces = t.continuations {
		n := min(len(word), t.longestPiece)
		for ; n > 0; n-- {
			if id, ok := pieces[word[:n]]; ok {
				ids = append(ids, id)
				break
			}
		}
		if n == 0 {
			return append(ids[:first], t.unknown)
		}
		word = word[n:]
	}
	return ids
}
