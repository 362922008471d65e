package index

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"stele-context/internal/extract"
	"stele-context/internal/text/terms"
)

func TestAPieceIsFoundOnEveryPageOfTheDictionary(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	var b Builder
	var e extract.Extractor
	words := make([]string, 2000)
	for i := range words {
		for range 8 + rng.IntN(50) {
			words[i] += string(rune('a' + rng.IntN(8)))
		}
		b.Add(e.Extract(fmt.Sprintf("%04d.txt", i), []byte(words[i])), [32]byte{})
	}
	segment, err := NewSegment(slices.Concat(b.Finish()...))
	if err != nil {
		t.Fatal(err)
	}
	v := Empty().With([]*Segment{segment}, nil)
	for i, word := range words {
		piece := terms.Piece{Text: word[rng.IntN(len(word)):], OpenStart: true, OpenEnd: i%2 == 0}
		for n, found := range v.FilesWithPiece(piece) {
			if want := strings.HasSuffix(words[n], piece.Text) || piece.OpenEnd && strings.Contains(words[n], piece.Text); found != want {
				t.Fatalf("%+v in %s: got %v", piece, words[n], found)
			}
		}
	}
}
