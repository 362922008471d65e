package rank

import "slices"

const (
	// A first result with less of the query than WeakCoverage deserves a warning.
	WeakCoverage = 0.3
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
