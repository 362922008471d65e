// Package minhash estimates how much two texts overlap from 64 bytes each.
//
// A text is the set of its shingles, the runs of three consecutive words. Each
// shingle is hashed once and falls into one of 128 bins, which keeps its most
// extreme hash, of which four bits are stored. Two texts agree on a bin with a probability equal to their
// Jaccard similarity. Signatures are stored, so a change to any constant here
// is a change of the index format.
package minhash

import (
	"encoding/binary"
	"math/bits"
)

const (
	// Bins is how many values a signature has.
	Bins         = 128
	shingleWords = 3
	golden       = 0x9E3779B97F4A7C15 // 2^64 divided by the golden ratio
)

// A Signature stands for a text. It is all zero for a text without shingles.
type Signature [Bins / 2]byte

// A Sketch collects the words of one text. The zero value is empty.
type Sketch struct {
	// A bin keeps its largest hash, not its smallest, so that zero means empty.
	largest          [Bins]uint64
	last, beforeLast uint64
	words            int
}

// Reset empties the sketch for another text.
func (s *Sketch) Reset() { *s = Sketch{} }

// Add appends one word, given as its hash.
func (s *Sketch) Add(wordHash uint64) {
	hi, lo := bits.Mul64(wordHash+s.last*0xD1B54A32D192ED03+s.beforeLast*0xAEF17502108EF2D9, golden)
	s.beforeLast = s.last
	s.last = wordHash
	s.words++
	if s.words >= shingleWords {
		hi ^= lo
		s.largest[hi>>57] = max(s.largest[hi>>57], hi|1)
	}
}

// Shingles returns how many shingles were added, counting repeats.
func (s *Sketch) Shingles() int { return max(s.words-shingleWords+1, 0) }

// Signature returns the signature of the words added so far.
//
// An empty bin borrows from the first filled bin at the distances in
// lenderDistances. That order is the same for every text, which keeps the
// estimate unbiased, and for every bin, so one rotation of a bit set serves all
// empty bins at once.
func (s *Sketch) Signature() (sig Signature) {
	if s.Shingles() == 0 {
		return sig
	}
	filled := [2]uint64{nonZero(s.largest[:64]), nonZero(s.largest[64:])}
	openLow, openHigh := ^uint64(0), ^uint64(0)
	for _, distance := range &lenderDistances {
		a, b, shift := filled[distance/64%2], filled[(distance/64+1)%2], distance%64
		low := (a>>shift | b<<(64-shift)) & openLow
		high := (b>>shift | a<<(64-shift)) & openHigh
		openLow, openHigh = openLow^low, openHigh^high
		for ; low != 0; low &= low - 1 {
			s.fill(&sig, uint(bits.TrailingZeros64(low)), distance)
		}
		for ; high != 0; high &= high - 1 {
			s.fill(&sig, 64+uint(bits.TrailingZeros64(high)), distance)
		}
		if openLow|openHigh == 0 {
			break
		}
	}
	return sig
}

// fill hashes the lender's value anew for each bin. With one value copied to all
// borrowers, one pair of unrelated short texts in 16 would look identical.
func (s *Sketch) fill(sig *Signature, bin, distance uint) {
	sig[bin%Bins/2] |= byte(s.largest[(bin+distance)%Bins]*binMultipliers[bin%Bins]>>60) << (bin % 2 * 4)
}

// Band returns width values, at most eight, from bin number first on. first is even.
func (s *Signature) Band(first, width int) (band uint32) {
	for i := range 4 {
		band |= uint32(s[(first/2+i)%len(s)]) << (8 * i)
	}
	return band & (1<<(4*width) - 1)
}

// nonZero returns a set with bit i on when values[i], which is odd or zero, is not zero.
func nonZero(values []uint64) (set uint64) {
	for _, v := range values {
		set = set>>1 | v<<63
	}
	return set
}

// lenderDistances is 0, then a fixed shuffle of 1 to 127. binMultipliers are odd.
var lenderDistances, binMultipliers = func() (distances [Bins]uint, multipliers [Bins]uint64) {
	for i := range uint(Bins) {
		hi, lo := bits.Mul64(uint64(i+1)*golden, 0xD1B54A32D192ED03)
		multipliers[i] = (hi ^ lo) | 1
		if i > 0 {
			j := 1 + uint((hi^lo)>>33)%i
			distances[i] = distances[j]
			distances[j] = i
		}
	}
	return distances, multipliers
}()

// Similarity estimates the Jaccard similarity of two texts, from 0 to 1. A text
// without shingles resembles nothing.
func Similarity(a, b *Signature) float64 {
	const (
		low3   = 0x7777777777777777
		chance = Bins / 16.0 // values that agree by accident between unrelated texts
	)
	equal, seen := 0, uint64(0)
	for i := 0; i < len(a); i += 8 {
		x := binary.LittleEndian.Uint64(a[i:])
		diff := x ^ binary.LittleEndian.Uint64(b[i:])
		equal += bits.OnesCount64(^((diff&low3 + low3) | diff | low3)) // one bit per zero value
		seen |= x
	}
	if seen == 0 || *b == (Signature{}) {
		return 0
	}
	return max(0, (float64(equal)-chance)/(Bins-chance))
}
