// Package clones finds chunks that are nearly the same text. Their stored MinHash signatures nominate
// pairs, and their text decides. It keeps nothing between calls.
package clones

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"

	"stele-context/internal/extract"
	"stele-context/internal/index"
	"stele-context/internal/sys/order"
	"stele-context/internal/text/minhash"
)

const (
	// MinThreshold is the least similarity that the bands find with any reliability.
	MinThreshold = 0.5
	// MaxSubjects bounds how many chunks one call of [Like] should be given.
	MaxSubjects = 32
)

// Options say where to look and for how close a likeness.
type Options struct {
	// Threshold is a Jaccard similarity of word triples, from MinThreshold to 1.
	Threshold float64
	// Prefix is what the paths of the results start with.
	Prefix string
}

// cutoff is the least estimate that nominates a pair. It lies three standard errors under the threshold, as
// the estimates of half the pairs right at the threshold fall below it.
func (o Options) cutoff() float64 {
	return o.Threshold - 3*math.Sqrt(o.Threshold*(1-o.Threshold)/minhash.Bins)
}

// Foreign reports whether a file is generated, minified or vendored: its copies are not the project's to merge.
func Foreign(f index.File) bool {
	return f.Traits()&(extract.Generated|extract.Minified|extract.Vendored) != 0
}

// A Match is a chunk that resembles a subject.
type Match struct {
	Chunk index.ChunkID
	// Subject is the position of the most similar subject.
	Subject    int
	Similarity float64
}

// Like returns the other chunks that resemble any of the subjects: the most similar first, and
// those of foreign files last. For so few subjects, one pass costs less than filling band tables.
func Like(ctx context.Context, v *index.View, reader *index.TextReader, subjects []index.Chunk, o Options) ([]Match, error) {
	wanted := make([]minhash.Signature, len(subjects))
	for i, s := range subjects {
		wanted[i], _ = s.Signature()
	}
	var own, foreign []Match
	cutoff, texts := o.cutoff(), newComparer(reader)
	for chunk, signature := range signed(ctx, slices.SortedFunc(v.Under(o.Prefix), index.ByPath)) {
		best := Match{Chunk: chunk.ID}
		for i := range wanted {
			if minhash.Similarity(&wanted[i], &signature) < cutoff {
				continue
			}
			if s := texts.similarity(subjects[i], chunk); s > best.Similarity {
				best.Subject, best.Similarity = i, s
			}
		}
		switch {
		case best.Similarity < o.Threshold || slices.ContainsFunc(subjects, func(s index.Chunk) bool { return s.ID == chunk.ID }):
		case Foreign(chunk.File):
			foreign = append(foreign, best)
		default:
			own = append(own, best)
		}
	}
	order.Stable(own, mostSimilarFirst)
	order.Stable(foreign, mostSimilarFirst)
	return append(own, foreign...), cmp.Or(texts.err, ctx.Err())
}

func mostSimilarFirst(a, b Match) int { return cmp.Compare(b.Similarity, a.Similarity) }

// signed yields the files' chunks that have a signature, until ctx ends.
func signed(ctx context.Context, files []index.File) iter.Seq2[index.Chunk, minhash.Signature] {
	return func(yield func(index.Chunk, minhash.Signature) bool) {
		for _, f := range files {
			if ctx.Err() != nil {
				return
			}
			for n := range f.Chunks() {
				chunk := f.Chunk(n)
				if signature, ok := chunk.Signature(); ok && !yield(chunk, signature) {
					return
				}
			}
		}
	}
}
