package rank

import "slices"

const (
	// An answer deserves a warning if none of its first coverageRanks results holds WeakCoverage of the
	// query. The first alone says too little: it often wins by its name, and holds few other words.
	WeakCoverage, coverageRanks = 0.35, 10
	// Below noiseCoverage a result shares only a stray word with the query.
	noiseCoverage = 0.12
)

// A Cutoff decides how many results make an answer.
type Cutoff struct {
	// Tau is the least score, as a share of the first's, that a further result needs.
	Tau float64
	Max int
}

// DefaultCutoff keeps one result when the winner is clear, and up to three when it is not.
var DefaultCutoff = Cutoff{Tau: 0.6, Max: 3}

// Count returns how many of the first results pass.
func (c Cutoff) Count(results []*Result) (n int) {
	for n < min(c.Max, len(results)) && results[n].Relevance >= c.Tau {
		n++
	}
	return n
}

// AreNoise reports whether nothing but stray words found the results.
func AreNoise(results []*Result) bool {
	return !slices.ContainsFunc(results, func(r *Result) bool { return r.Coverage >= noiseCoverage || r.ByVector })
}

// BestCoverage returns the most of the query that one of the first results holds.
func (r Ranking) BestCoverage() (best float64) {
	for _, result := range r.Results[:min(len(r.Results), coverageRanks)] {
		best = max(best, result.Coverage)
	}
	return best
}
