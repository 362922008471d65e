package clones

import (
	"context"
	"math/bits"

	"stele-context/internal/text/minhash"
)

const (
	// Texts of similarity s agree on a band with probability s^4, and on any of the 32 with 1-(1-s^4)^32.
	bandBins = 4
	bands    = minhash.Bins / bandBins
	// maxProbes bounds how many earlier signatures of its bucket each one meets, which keeps the
	// work linear when thousands share a band.
	maxProbes = 16
)

// disjointSets partitions the numbers from 0. Each entry points to a lesser member of its set, or to itself.
type disjointSets []int32

// first returns the least member of i's set.
func (s disjointSets) first(i int32) int32 {
	for s[i] != i {
		s[i] = s[s[i]]
		i = s[i]
	}
	return i
}

func (s disjointSets) join(i, j int32) {
	i, j = s.first(i), s.first(j)
	s[max(i, j)] = min(i, j)
}

// link joins the signatures that share a band and are at least as similar as cutoff, and counts
// the pairs that it compared. One hash table serves each band in turn.
func link(ctx context.Context, signatures []minhash.Signature, cutoff float64) (sets disjointSets, compared int) {
	sets = make(disjointSets, len(signatures))
	for i := range sets {
		sets[i] = int32(i)
	}
	type entry struct {
		key     uint32
		earlier int32
	}
	tableBits := bits.Len(uint(len(signatures))) + 1
	// latest and entry.earlier hold a position plus one, so that zero ends a bucket.
	latest, entries := make([]int32, 1<<tableBits), make([]entry, len(signatures))
	// Unrelated signatures would crowd the buckets, so a band grows a value for each 16 times as many.
	width := max(bandBins, (bits.Len(uint(len(signatures)))+2)/4)
	// A repeat equals an earlier signature, which stands for it, so that copies do not crowd a bucket.
	repeat := make([]bool, len(signatures))
	for band := 0; band < bands && ctx.Err() == nil; band++ {
		clear(latest)
		for i := range int32(len(signatures)) {
			if repeat[i] {
				continue
			}
			key := signatures[i].Band(band*bandBins, width) * 0x9E3779B1
			bucket := &latest[key>>(32-tableBits)] // The odd factor has spread the band over the high bits.
			for j, probes := *bucket-1, 0; j >= 0 && probes < maxProbes && !repeat[i]; j, probes = entries[j].earlier-1, probes+1 {
				if entries[j].key != key {
					continue
				}
				compared++
				if s := minhash.Similarity(&signatures[i], &signatures[j]); s >= cutoff {
					sets.join(i, j)
					repeat[i] = s == 1
				}
			}
			if !repeat[i] {
				entries[i], *bucket = entry{key, *bucket}, i+1
			}
		}
	}
	return sets, compared
}
