package graph

import (
	"cmp"
	"slices"

	"stele-context/internal/sys/order"
)

const (
	// Past looseRows layers, thin ones share a row, so that a long chain does not become a tower.
	looseRows = 7
	// A picture with up to fewFlows flows shows them all.
	fewFlows = 20
	sweeps   = 4
)

// A Layout places boxes in rows. Flows point up only where boxes depend on each other in a circle.
type Layout struct {
	// Rows hold the indexes of boxes, from the top and from the left.
	Rows [][]int
	// Main says of each flow whether to draw it unasked.
	Main []bool
}

// Arrange lays out n boxes in rows of at most that many columns. The same input gives the same layout.
func Arrange(n int, flows []Flow, columns int) Layout {
	l := Layout{Rows: pack(layers(n, flows), columns)}
	rowOf := make([]int, n)
	for row, boxes := range l.Rows {
		for _, box := range boxes {
			rowOf[box] = row
		}
	}
	l.Main = mainFlows(rowOf, flows)
	l.untangle(n, flows)
	return l
}

// sequence orders boxes so that little weight points backwards, and none if there is no circle.
// It is the greedy method of Eades, Lin and Smyth.
func sequence(n int, flows []Flow) []int {
	var head, tail []int
	in, out, left := make([]int, n), make([]int, n), make([]int, n)
	for box := range left {
		left[box] = box
	}
	for _, f := range flows {
		out[f.From] += f.Weight
		in[f.To] += f.Weight
	}
	for len(left) > 0 {
		i := slices.IndexFunc(left, func(box int) bool { return in[box] == 0 || out[box] == 0 })
		if i < 0 {
			// By share and not by difference, or a large folder would rise for its size alone.
			share := func(box int) float64 { return float64(out[box]) / float64(in[box]) }
			i = slices.Index(left, slices.MaxFunc(left, func(a, b int) int { return cmp.Compare(share(a), share(b)) }))
		}
		box := left[i]
		left = slices.Delete(left, i, i+1)
		if out[box] == 0 {
			tail = append(tail, box)
		} else {
			head = append(head, box)
		}
		for _, f := range flows {
			if f.From == box {
				in[f.To] -= f.Weight
			} else if f.To == box {
				out[f.From] -= f.Weight
			}
		}
	}
	slices.Reverse(tail)
	return append(head, tail...)
}

// layers puts each box one layer below the lowest of the earlier boxes that use it.
func layers(n int, flows []Flow) (all [][]int) {
	below := make([]int, n) // one more than a box's layer, and 0 until it has one
	for _, box := range sequence(n, flows) {
		layer := 0
		for _, f := range flows {
			if f.To == box {
				layer = max(layer, below[f.From])
			}
		}
		if layer == len(all) {
			all = append(all, nil)
		}
		all[layer], below[box] = append(all[layer], box), layer+1
	}
	return all
}

// pack wraps wide layers and, when there are many, joins thin ones.
func pack(layers [][]int, columns int) (rows [][]int) {
	if len(layers) > looseRows {
		boxes := slices.Concat(layers...)
		return slices.Collect(slices.Chunk(boxes, min(columns, (len(boxes)+looseRows-1)/looseRows)))
	}
	for _, layer := range layers {
		parts := (len(layer) + columns - 1) / columns
		rows = slices.AppendSeq(rows, slices.Chunk(layer, (len(layer)+parts-1)/parts))
	}
	return rows
}

// mainFlows keeps, of many flows, each box's shortest way down and shortest way in from above.
func mainFlows(rowOf []int, flows []Flow) []bool {
	if len(flows) <= fewFlows {
		return slices.Repeat([]bool{true}, len(flows))
	}
	span := func(i int) int { return rowOf[flows[i].To] - rowOf[flows[i].From] }
	var down []int
	for i := range flows {
		if span(i) > 0 {
			down = append(down, i)
		}
	}
	order.Stable(down, func(a, b int) int { return cmp.Or(span(a)-span(b), flows[b].Weight-flows[a].Weight) })
	main, hasOut, hasIn := make([]bool, len(flows)), make([]bool, len(rowOf)), make([]bool, len(rowOf))
	for _, i := range down {
		if f := flows[i]; !hasOut[f.From] || !hasIn[f.To] {
			main[i], hasOut[f.From], hasIn[f.To] = true, true, true
		}
	}
	return main
}

// untangle sorts each row by the mean position of what its boxes are joined to.
func (l Layout) untangle(n int, flows []Flow) {
	joined, x := make([][]int, n), make([]float64, n)
	for i, f := range flows {
		if l.Main[i] {
			joined[f.From], joined[f.To] = append(joined[f.From], f.To), append(joined[f.To], f.From)
		}
	}
	centre := func(row []int) {
		for column, box := range row {
			x[box] = float64(column) - float64(len(row)-1)/2
		}
	}
	pull := func(box int) (sum float64) {
		for _, other := range joined[box] {
			sum += x[other]
		}
		return sum / float64(max(1, len(joined[box])))
	}
	for _, row := range l.Rows {
		centre(row)
	}
	for range sweeps {
		for _, row := range l.Rows {
			order.Stable(row, func(a, b int) int { return cmp.Compare(pull(a), pull(b)) })
			centre(row)
		}
	}
}
