package rif

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
)

const (
	// cacheFloats bounds the cached fillers to 8 MiB, whatever their size.
	cacheFloats = 2 << 20
	// maxCachedPhrase keeps long queries, which seldom come twice, out of the cache.
	maxCachedPhrase = 256
)

// everydayWords stand for what all names have in common. Without their mean taken away, a model
// finds any two identifiers alike.
const everydayWords = `add append args array buffer build cache call check class client close config
connection context convert copy count create current data default delete element entry error event
field file filter find flag format function get handle handler id index info init input instance item
key length line list load log manager map message method model module name new next node number object
open options output params parse path process query read record remove request reset response result
run save send server service set size source start state status stop string table target test text
time token type update user value write`

// fillers returns the filler of each phrase, nil if it has none, and the space that they lie in.
func (r *Reranker) fillers(ctx context.Context, phrases []string) (*space, map[string][]float32, error) {
	s, fillers, missing := r.recall(phrases)
	if len(missing) == 0 {
		return s, fillers, nil
	}
	asked := missing
	if s == nil {
		asked = slices.Concat(missing, strings.Fields(everydayWords))
	}
	// The lock is not held here: a slow provider must not stall searches that have what they need.
	vectors, err := r.embed(ctx, asked)
	if err != nil {
		return nil, nil, fmt.Errorf("embed names for reranking: %w", err)
	}
	if len(vectors) != len(asked) {
		return nil, nil, fmt.Errorf("embed names for reranking: got %d vectors for %d phrases", len(vectors), len(asked))
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	size, err := r.sizeOf(vectors)
	if size == 0 {
		return nil, fillers, err
	}
	if r.space == nil {
		r.space = newSpace(mean(vectors[len(missing):], size))
	}
	for i, p := range missing {
		fillers[p] = r.space.centre(vectors[i])
		if len(p) <= maxCachedPhrase {
			if len(r.cache)*size >= cacheFloats {
				clear(r.cache)
			}
			r.cache[p] = fillers[p]
		}
	}
	return r.space, fillers, nil
}

// recall returns the cached fillers, and each phrase that is not among them, once.
func (r *Reranker) recall(phrases []string) (s *space, fillers map[string][]float32, missing []string) {
	fillers = make(map[string][]float32, len(phrases))
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, p := range phrases {
		if _, seen := fillers[p]; seen {
			continue
		}
		filler, cached := r.cache[p]
		if fillers[p] = filler; !cached {
			missing = append(missing, p)
		}
	}
	return r.space, fillers, missing
}

// sizeOf returns the size that vectors share with all earlier ones: 0 if none has been seen yet,
// or if they differ.
func (r *Reranker) sizeOf(vectors [][]float32) (size int, err error) {
	if r.space != nil {
		size = len(r.space.mean)
	}
	for _, v := range vectors {
		if size == 0 {
			size = len(v)
		} else if len(v) != 0 && len(v) != size {
			return 0, fmt.Errorf("embed names for reranking: got vectors of sizes %d and %d", size, len(v))
		}
	}
	return size, nil
}

func mean(vectors [][]float32, size int) []float32 {
	sum, count := make([]float32, size), 0
	for _, v := range vectors {
		if norm(v) > 0 {
			count++
			for i, x := range v {
				sum[i] += x
			}
		}
	}
	for i := range sum {
		sum[i] /= float32(max(count, 1))
	}
	return sum
}

// centre returns the unit vector from the mean towards v, or nil if there is none.
func (s *space) centre(v []float32) []float32 {
	if norm(v) == 0 {
		return nil
	}
	centred := make([]float32, len(v))
	for i, x := range v {
		centred[i] = x - s.mean[i]
	}
	return normalise(centred)
}

// normalise scales v to length 1 in place. It returns nil if v has no direction.
func normalise(v []float32) []float32 {
	length := norm(v)
	if length == 0 {
		return nil
	}
	scale := float32(1 / length)
	for i := range v {
		v[i] *= scale
	}
	return v
}

// norm returns the length of v, or 0 if it is not finite or is mere rounding error.
func norm(v []float32) float64 {
	var sum float32
	for _, x := range v {
		sum += x * x
	}
	if sum > 1e-10 && sum <= math.MaxFloat32 {
		return math.Sqrt(float64(sum))
	}
	return 0
}
