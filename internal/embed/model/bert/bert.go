// Package bert runs BERT sentence encoders, such as all-MiniLM-L6-v2, on the
// processor in 32-bit floating point.
package bert

import (
	"fmt"

	"stele-context/internal/embed/model/matrix"
	"stele-context/internal/embed/model/safetensors"
)

// Pooling is the way a sequence's token vectors become one vector.
type Pooling int

const (
	Mean  Pooling = iota // the mean of all tokens
	First                // the first token, [CLS]
)

// An Encoder is a loaded model. It is safe for concurrent use until it is closed.
type Encoder struct {
	config                  config
	file                    *safetensors.File
	kernel                  *matrix.Kernel
	words, positions, types safetensors.Tensor
	norm                    matrix.Norm
	layers                  []layer
}

type layer struct {
	query, key, value, merge, widen, narrow *matrix.Packed
	attentionNorm, outputNorm               matrix.Norm
}

// Width is the length of the vectors that Encode returns.
func (e *Encoder) Width() int { return e.config.Width }

// Positions is the most ids that a sequence may have.
func (e *Encoder) Positions() int { return e.config.Positions }

// Vocabulary is one more than the largest id.
func (e *Encoder) Vocabulary() int { return e.config.Vocabulary }

// Close unmaps the model's file. No Encode may be running, or start later.
func (e *Encoder) Close() error { return e.file.Close() }

// WithKernel returns an Encoder that shares e's model but computes with k
// instead of the fastest kernel. Closing either closes both.
func (e *Encoder) WithKernel(k *matrix.Kernel) *Encoder {
	other := *e
	other.kernel = k
	return &other
}

// passTokens is about how many tokens go through the network together: enough
// to spread the cost of reading the weights, few enough to stay in the cache.
const passTokens = 256

// Encode returns a vector, not normalised, for each sequence of ids, [CLS] and
// [SEP] included. A vector does not depend on the other sequences, and that of
// an empty sequence is zero. Encode runs on the calling goroutine alone. It
// panics on a sequence longer than Positions or an id outside the Vocabulary.
func (e *Encoder) Encode(sequences [][]int32, pooling Pooling) [][]float32 {
	for _, ids := range sequences {
		if len(ids) > e.Positions() {
			panic(fmt.Sprintf("bert: %d ids for %d positions", len(ids), e.Positions()))
		}
	}
	p := passes.Get().(*pass)
	defer passes.Put(p)
	vectors := make([][]float32, 0, len(sequences))
	for len(sequences) > 0 {
		count, tokens := 1, len(sequences[0])
		for ; count < len(sequences) && tokens+len(sequences[count]) <= passTokens; count++ {
			tokens += len(sequences[count])
		}
		p.run(e, sequences[:count], tokens)
		top := 0
		for _, ids := range sequences[:count] {
			pooled := len(ids)
			if pooling == First {
				pooled = min(pooled, 1)
			}
			vectors = append(vectors, meanOfRows(&p.state, top, pooled, e.Width()))
			top += len(ids)
		}
		sequences = sequences[count:]
	}
	return vectors
}

func meanOfRows(m *matrix.Matrix, top, count, width int) []float32 {
	mean := make([]float32, width)
	share := 1 / float32(count)
	for i := range count {
		for j, v := range m.Row(top + i) {
			mean[j] += v * share
		}
	}
	return mean
}
