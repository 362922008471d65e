package quality

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

const (
	// sameFile is the item of explain that the product takes off for each better result from a file.
	// After sameFileRanks results, it puts new files first.
	sameFile      = "same_file"
	sameFileRanks = 3

	maxFolds = 5
	fitSteps = 400
	stepSize = 0.1
	// shrinkage is the L2 penalty, against a loss that is a mean over queries.
	shrinkage = 1e-4
)

// weights has the worth of each feature, by name.
type weights map[string]float64

func shippedWeights(trials []trial) weights {
	w := weights{}
	for _, t := range trials {
		for _, h := range t.candidates.hits {
			for _, r := range h.Explain {
				w[r.Feature] = r.Weight
			}
		}
	}
	return w
}

// rank orders hits as the product would with these weights. repeat is the weight of sameFile.
func (w weights) rank(hits []hit, repeat float64) []hit {
	type scored struct {
		hit
		score   float64
		earlier int
	}
	list := make([]scored, len(hits))
	for i, h := range hits {
		list[i].hit = h
		for _, r := range h.Explain {
			if r.Feature != sameFile {
				list[i].score += w[r.Feature] * r.Value
			}
		}
	}
	// Ties go by place, so that the order of the shipped weights cannot leak in.
	bestFirst := func(a, b scored) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.Path, b.Path), cmp.Compare(a.First, b.First))
	}
	slices.SortFunc(list, bestFirst)
	seen := map[string]int{}
	for i := range list {
		s := &list[i]
		s.earlier = seen[s.Path]
		s.score += repeat * float64(s.earlier)
		seen[s.Path]++
	}
	slices.SortFunc(list, bestFirst)
	slices.SortStableFunc(list[min(sameFileRanks, len(list)):], func(a, b scored) int { return min(a.earlier, 1) - min(b.earlier, 1) })
	ranked := make([]hit, len(list))
	for i, s := range list {
		ranked[i] = s.hit
	}
	return ranked
}

// fitWithoutEachRepository returns, for each repository, weights fitted on folds that lack it.
func fitWithoutEachRepository(trials []trial) (map[string]weights, error) {
	foldOf := map[string]int{}
	for _, t := range trials {
		if _, ok := foldOf[t.repo.Name]; !ok {
			foldOf[t.repo.Name] = len(foldOf) % maxFolds
		}
	}
	if len(foldOf) < 2 {
		return nil, errors.New("cross-validation needs at least two repositories")
	}
	fitted := make([]weights, min(maxFolds, len(foldOf)))
	for fold := range fitted {
		fitted[fold] = fit(slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return foldOf[t.repo.Name] == fold }))
	}
	heldOut := map[string]weights{}
	for name, fold := range foldOf {
		heldOut[name] = fitted[fold]
	}
	return heldOut, nil
}

// An example is one query's candidates, with their features numbered.
type example struct {
	candidates [][]featureValue
	// covering has, for each target that some candidate covers, the indexes of those candidates.
	covering [][]int
}

type featureValue struct {
	feature int
	value   float64
}

// newExample gives a number to each feature that numbers lacks.
func newExample(t trial, numbers map[string]int) example {
	var e example
	for _, h := range t.candidates.hits {
		var values []featureValue
		for _, r := range h.Explain {
			if r.Feature == sameFile {
				continue
			}
			if _, ok := numbers[r.Feature]; !ok {
				numbers[r.Feature] = len(numbers)
			}
			values = append(values, featureValue{numbers[r.Feature], r.Value})
		}
		e.candidates = append(e.candidates, values)
	}
	covers := byFullPath(t.repo.Root)
	for _, target := range t.targets() {
		var covering []int
		for i, h := range t.candidates.hits {
			if covers(h, target) {
				covering = append(covering, i)
			}
		}
		if covering != nil {
			e.covering = append(e.covering, covering)
		}
	}
	return e
}

// addGradient adds the slope of the example's loss: the mean, over its targets, of minus the log of
// the softmax's mass on the candidates that cover the target.
func (e example) addGradient(w, gradient []float64) {
	mass := make([]float64, len(e.candidates))
	for i, values := range e.candidates {
		for _, v := range values {
			mass[i] += w[v.feature] * v.value
		}
	}
	best, total := slices.Max(mass), 0.0
	for i := range mass {
		mass[i] = math.Exp(mass[i] - best)
		total += mass[i]
	}
	add := func(candidate int, factor float64) {
		for _, v := range e.candidates[candidate] {
			gradient[v.feature] += factor * v.value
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

// fit learns weights from zero with Adam (Kingma and Ba, 2015), which copes with features of any scale.
func fit(trials []trial) weights {
	numbers := map[string]int{}
	var examples []example
	for _, t := range trials {
		if e := newExample(t, numbers); e.covering != nil {
			examples = append(examples, e)
		}
	}
	const beta1, beta2, epsilon = 0.9, 0.999, 1e-8
	n := len(numbers)
	w, gradient, first, second := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	for step := 1.0; step <= fitSteps; step++ {
		clear(gradient)
		for _, e := range examples {
			e.addGradient(w, gradient)
		}
		for i := range w {
			g := gradient[i]/float64(max(len(examples), 1)) + 2*shrinkage*w[i]
			first[i] = beta1*first[i] + (1-beta1)*g
			second[i] = beta2*second[i] + (1-beta2)*g*g
			w[i] -= stepSize * first[i] / (1 - math.Pow(beta1, step)) / (math.Sqrt(second[i]/(1-math.Pow(beta2, step))) + epsilon)
		}
	}
	fitted := weights{}
	for name, number := range numbers {
		fitted[name] = w[number]
	}
	return fitted
}
