// Package terms cuts text into words, and words into the terms that ranking compares.
//
// A word is a run of letters, digits and underscores, such as parseHTTPRequest. Exact search looks
// up whole words, case-folded. Ranking looks up terms: a word's stemmed parts (pars, http,
// request) and its compound (_parsehttprequest).
package terms

import (
	"iter"
	"unicode"
	"unicode/utf8"
)

const (
	// MaxWord is the length in bytes of the longest word that the index keeps.
	MaxWord = 100
	// maxNumber is the length of the longest number kept. Longer ones are tables and hashes, which
	// would double the dictionary.
	maxNumber = 5
)

// asciiWord is true for the ASCII bytes that words are made of.
var asciiWord = func() (table [256]bool) {
	for c := range byte(utf8.RuneSelf) {
		table[c] = c == '_' || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	return table
}()

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsWordRune reports whether words may hold r.
func IsWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return asciiWord[r]
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// Next returns the bounds of the first word at or after i. Both are len(text) if there is none.
func Next(text []byte, i int) (start, end int) {
	for i < len(text) && !asciiWord[text[i]] {
		if text[i] < utf8.RuneSelf {
			i++
			continue
		}
		r, size := utf8.DecodeRune(text[i:])
		if IsWordRune(r) {
			break
		}
		i += size
	}
	start = i
	for {
		for i < len(text) && asciiWord[text[i]] {
			i++
		}
		if i == len(text) || text[i] < utf8.RuneSelf {
			return start, i
		}
		r, size := utf8.DecodeRune(text[i:])
		if !IsWordRune(r) {
			return start, i
		}
		i += size
	}
}

// Words yields each word of text with its offset.
func Words(text []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for start, end := Next(text, 0); start < end; start, end = Next(text, end) {
			if !yield(start, text[start:end]) {
				return
			}
		}
	}
}

// AppendFold appends word in the one spelling that stands for all its letter cases.
func AppendFold(dst, word []byte) []byte {
	for i := 0; i < len(word); {
		r, size := rune(word[i]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRune(word[i:])
			r = smallestFold(r)
		}
		if 'A' <= r && r <= 'Z' {
			r += 'a' - 'A'
		}
		dst = utf8.AppendRune(dst, r)
		i += size
	}
	return dst
}

func smallestFold(r rune) rune {
	least := r
	for f := unicode.SimpleFold(r); f != r; f = unicode.SimpleFold(f) {
		least = min(least, f)
	}
	return least
}

// IsLongNumber reports whether word is a decimal or hexadecimal number that the index leaves out.
func IsLongNumber(word []byte) bool {
	return len(word) > maxNumber && isDigit(word[0]) && allNumberBytes(word)
}

func allNumberBytes(word []byte) bool {
	for _, c := range word {
		if lower := c | 0x20; !isDigit(c) && c != '_' && lower != 'x' && (lower < 'a' || lower > 'f') {
			return false
		}
	}
	return true
}

// Windows yields overlapping parts of a folded word that is too long to keep whole. A run of
// hexadecimal digits has none.
func Windows(word []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if allNumberBytes(word) {
			return
		}
		for len(word) > MaxWord && yield(word[:MaxWord]) {
			word = word[MaxWord/2:]
		}
		if len(word) <= MaxWord {
			yield(word)
		}
	}
}

// FitsWindows reports whether a long word that holds the piece has a window that holds it.
func (p Piece) FitsWindows() bool {
	return len(p.Text) <= MaxWord/2 && !allNumberBytes([]byte(p.Text))
}

// A Piece is a word, or part of one, that any text containing some literal must hold.
type Piece struct {
	// Text is case-folded.
	Text string
	// OpenStart and OpenEnd say that the word in the text may go on past that side of the piece.
	OpenStart, OpenEnd bool
}

// Pieces returns the pieces of a literal that the index can look up. It leaves out those that
// might lie inside a long number. The literal must be valid UTF-8.
func Pieces(literal string) []Piece {
	var pieces []Piece
	for start, word := range Words([]byte(literal)) {
		folded := AppendFold(nil, word)
		p := Piece{Text: string(folded), OpenStart: start == 0, OpenEnd: start+len(word) == len(literal)}
		mayBeNumber := allNumberBytes(folded) && (p.OpenStart || p.OpenEnd && isDigit(folded[0]))
		if !mayBeNumber && !IsLongNumber(folded) {
			pieces = append(pieces, p)
		}
	}
	return pieces
}
