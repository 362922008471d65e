package quality

import (
	"errors"
	"math"
	"slices"
	"sync"

	"stele-context/internal/query/rank"
)

const (
	maxFolds = 5
	fitSteps = 200
	stepSize = 0.2
	// shrinkage is the L2 penalty, against a loss that is a mean over queries.
	shrinkage = 3e-4
	// scoreScale is the product's points for one unit of log odds. Its cutoffs and the set weights assume it.
	scoreScale = 2
	// leastWeight keeps a feature that the trials do not need, to break ties in its direction.
	leastWeight = 0.1
)

// fitWithoutEachRepository returns, for each repository, weights fitted on folds that lack it.
func fitWithoutEachRepository(trials []trial) (map[string]weightTable, error) {
	foldOf := map[string]int{}
	for _, t := range trials {
		if _, ok := foldOf[t.repo]; !ok {
			foldOf[t.repo] = len(foldOf) % maxFolds
		}
	}
	if len(foldOf) < 2 {
		return nil, errors.New("cross-validation needs at least two repositories")
	}
	fitted := make([]weightTable, min(maxFolds, len(foldOf)))
	for fold := range fitted {
		fitted[fold] = fitTable(slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return foldOf[t.repo] == fold }))
	}
	heldOut := map[string]weightTable{}
	for name, fold := range foldOf {
		heldOut[name] = fitted[fold]
	}
	return heldOut, nil
}

// fitTable fits each style's weights on the trials that the product reads in that style.
func fitTable(trials []trial) (table weightTable) {
	var group sync.WaitGroup
	for style := range rank.StyleCount {
		group.Go(func() {
			table[style] = fit(slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return t.style != style }))
			for name, values := range setWeights {
				table[style][name] = values[style]
			}
		})
	}
	group.Wait()
	return table
}

// An example is one query's candidates, with their features numbered.
type example struct {
	candidates [][]featureValue
	// offsets has what the set weights give each candidate.
	offsets []float64
	// covering has, for each target that some candidate covers, the indexes of those candidates.
	covering   [][]int
	importance float64
}

type featureValue struct {
	feature int32
	value   float32
}

// newExample gives a number to each feature that numbers lacks.
func newExample(t trial, numbers map[string]int) example {
	e := example{covering: t.covering(), importance: t.importance, offsets: make([]float64, len(t.candidates))}
	for i, h := range t.candidates {
		var values []featureValue
		for _, r := range h.Explain {
			if set, ok := setWeights[r.Feature]; ok {
				if r.Feature != sameFile {
					e.offsets[i] += set[t.style] * r.Value / scoreScale
				}
				continue
			}
			if _, ok := numbers[r.Feature]; !ok {
				numbers[r.Feature] = len(numbers)
			}
			values = append(values, featureValue{int32(numbers[r.Feature]), float32(r.Value)})
		}
		e.candidates = append(e.candidates, values)
	}
	return e
}

// addGradient adds the slope of the example's loss: the mean, over its targets, of minus the log of
// the softmax's mass on the candidates that cover the target.
func (e example) addGradient(w, gradient []float64) {
	mass := slices.Clone(e.offsets)
	for i, values := range e.candidates {
		sum := 0.0
		for _, v := range values {
			sum += w[v.feature] * float64(v.value)
		}
		mass[i] += sum
	}
	best, total := slices.Max(mass), 0.0
	for i := range mass {
		mass[i] = math.Exp(mass[i] - best)
		total += mass[i]
	}
	add := func(candidate int, factor float64) {
		for _, v := range e.candidates[candidate] {
			gradient[v.feature] += e.importance * factor * float64(v.value)
		}
	}
	for i := range mass {
		add(i, mass[i]/total)
	}
	for _, covering := range e.covering {
		covered := 0.0
		for _, i := range covering {
			covered += mass[i]
		}
		for _, i := range covering {
			add(i, -mass[i]/covered/float64(len(e.covering)))
		}
	}
}

// bounds returns the least and the most that a feature may weigh, in log odds.
func bounds(feature string) (least, most float64) {
	switch {
	case slices.Contains(eitherWay, feature):
		return math.Inf(-1), math.Inf(1)
	case slices.Contains(penalties, feature):
		return math.Inf(-1), -leastWeight / scoreScale
	}
	return leastWeight / scoreScale, math.Inf(1)
}

// fit learns weights from zero with Adam (Kingma and Ba, 2015), which copes with features of any scale.
func fit(trials []trial) weights {
	numbers := map[string]int{}
	var examples []example
	total := 0.0
	for _, t := range trials {
		if e := newExample(t, numbers); e.covering != nil {
			examples, total = append(examples, e), total+e.importance
		}
	}
	fitted := weights{}
	if len(examples) == 0 {
		return fitted
	}
	const beta1, beta2, epsilon = 0.9, 0.999, 1e-8
	n := len(numbers)
	w, gradient, first, second := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	for step := 1.0; step <= fitSteps; step++ {
		clear(gradient)
		for _, e := range examples {
			e.addGradient(w, gradient)
		}
		for name, i := range numbers {
			g := gradient[i]/total + 2*shrinkage*w[i]
			first[i] = beta1*first[i] + (1-beta1)*g
			second[i] = beta2*second[i] + (1-beta2)*g*g
			w[i] -= stepSize * first[i] / (1 - math.Pow(beta1, step)) / (math.Sqrt(second[i]/(1-math.Pow(beta2, step))) + epsilon)
			least, most := bounds(name)
			w[i] = min(max(w[i], least), most)
		}
	}
	for name, i := range numbers {
		fitted[name] = math.Round(w[i]*scoreScale*100) / 100
	}
	return fitted
}
