package bert

import (
	"math"
	"sync"

	"stele-context/internal/embed/model/matrix"
)

// A pass is the working memory for one run through the network.
type pass struct {
	// These have a row for each token, the sequences following one another.
	state, query, key, value, context, attended, inner matrix.Matrix

	// These serve one head of one sequence.
	headQuery, scores, headContext matrix.Matrix
	headKey, headValue             matrix.Packed
}

var passes = sync.Pool{New: func() any { return new(pass) }}

// run leaves the last layer's output in p.state.
func (p *pass) run(e *Encoder, sequences [][]int32, tokens int) {
	k := e.kernel
	p.embed(e, sequences, tokens)
	p.context.Resize(tokens, e.Width())
	for _, l := range e.layers {
		k.Mul(&p.query, &p.state, l.query)
		k.Mul(&p.key, &p.state, l.key)
		k.Mul(&p.value, &p.state, l.value)
		top := 0
		for _, ids := range sequences {
			if len(ids) > 0 {
				p.attend(e, top, len(ids))
			}
			top += len(ids)
		}
		k.Mul(&p.attended, &p.context, l.merge)
		k.AddNorm(&p.attended, &p.state, l.attentionNorm)

		k.Mul(&p.inner, &p.attended, l.widen)
		k.GELU(&p.inner)
		k.Mul(&p.state, &p.inner, l.narrow)
		k.AddNorm(&p.state, &p.attended, l.outputNorm)
	}
}

// embed sets p.state to the normalised sum of each token's word, its position
// and token type 0.
func (p *pass) embed(e *Encoder, sequences [][]int32, tokens int) {
	places := &p.context // free until the first layer
	p.state.Resize(tokens, e.Width())
	places.Resize(tokens, e.Width())
	tokenType := e.types.AppendRow(nil, 0)
	row := 0
	for _, ids := range sequences {
		for position, id := range ids {
			e.words.AppendRow(p.state.Row(row)[:0], int(id))
			place := e.positions.AppendRow(places.Row(row)[:0], position)
			for j, v := range tokenType {
				place[j] += v
			}
			row++
		}
	}
	e.kernel.AddNorm(&p.state, places, e.norm)
}

// attend fills the rows of p.context for the sequence that starts at row top.
func (p *pass) attend(e *Encoder, top, length int) {
	size := e.Width() / e.config.Heads
	scale := float32(1 / math.Sqrt(float64(size)))
	p.headQuery.Resize(length, size)
	p.headKey.Resize(size, length)
	p.headValue.Resize(length, size)
	for left := 0; left < e.Width(); left += size {
		for i := range length {
			copy(p.headQuery.Row(i), p.query.Row(top + i)[left:])
			p.headKey.SetColumn(i, p.key.Row(top + i)[left:])
			p.headValue.SetRow(i, p.value.Row(top + i)[left:])
		}
		e.kernel.Mul(&p.scores, &p.headQuery, &p.headKey)
		e.kernel.Softmax(&p.scores, scale)
		e.kernel.Mul(&p.headContext, &p.scores, &p.headValue)
		for i := range length {
			copy(p.context.Row(top + i)[left:], p.headContext.Row(i))
		}
	}
}
