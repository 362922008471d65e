package providertest

import (
	"hash/fnv"
	"math"
	"math/rand/v2"
	"strings"
	"unicode"
)

// Dims is the size of the servers' vectors, unless a request asks for fewer.
const Dims = 256

// vector returns the unit sum of the directions of a text's words, which are
// its runs of letters and digits. Each direction is random but fixed, so texts
// that share no word have a cosine near 0, give or take 1/16.
func (s *Server) vector(text string, dims int) []float64 {
	if dims <= 0 || dims > Dims {
		dims = Dims
	}
	// A real model reads its task prefix as an instruction, not as shared words.
	text = strings.TrimPrefix(strings.TrimPrefix(text, "search_query: "), "search_document: ")
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 {
		words = []string{text}
	}
	counts := map[string]float64{}
	for _, word := range words {
		if group, ok := s.groups[word]; ok {
			word = group
		}
		counts[word]++
	}
	sum := make([]float64, dims)
	for word, count := range counts {
		hash := fnv.New64a()
		hash.Write([]byte(word))
		random := rand.NewPCG(hash.Sum64(), 0)
		for i := range sum {
			sum[i] += count * float64(int8(random.Uint64())|1) // whole numbers add up alike in any order
		}
	}
	length := math.Sqrt(dot(sum, sum))
	for i := range sum {
		sum[i] /= length
	}
	return sum
}

func dot(a, b []float64) (sum float64) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}
