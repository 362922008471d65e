package accuracy

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"
)

// testFile matches tests, whose definitions would fill a sample with things that nothing uses.
var testFile = regexp.MustCompile(`(^|/)(tests?|testdata|__tests__)/|_test\.go$|\.test\.`)

// sampleCandidates draws up to n definitions from outside the tests: a third from families, a
// quarter from those whose name has several definitions, and the rest from all.
func sampleCandidates(candidates []candidate, n int, seed uint64) []candidate {
	definitions := map[string]int{}
	// Ordering by a hash, unlike a shuffle, keeps most of a sample when an oracle gains a candidate.
	byHash := map[string]candidate{}
	for _, c := range candidates {
		definitions[c.Name]++
		if !testFile.MatchString(c.Path) {
			hash := sha256.Sum256(fmt.Append(nil, seed, c))
			byHash[string(hash[:])] = c
		}
	}
	order := slices.Sorted(maps.Keys(byHash))
	var sample []candidate
	draw := func(count int, fits func(candidate) bool) {
		for _, hash := range order {
			if c := byHash[hash]; count > 0 && fits(c) && !slices.Contains(sample, c) {
				sample, count = append(sample, c), count-1
			}
		}
	}
	draw(n/3, func(c candidate) bool { return c.Family })
	draw(n/4, func(c candidate) bool { return definitions[c.Name] > 1 })
	draw(n-len(sample), func(candidate) bool { return true })
	return sample
}
