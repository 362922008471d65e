package provider

import (
	"math"
	"strconv"
)

// A number is a vector's component. Some servers write NaN as null, which a
// plain float64 would read as 0.
type number float64

func (n *number) UnmarshalJSON(data []byte) error {
	x, err := strconv.ParseFloat(string(data), 64)
	if err != nil {
		x = math.NaN()
	}
	*n = number(x)
	return nil
}

// unit scales numbers to length 1. It returns nil if they have no direction.
func unit(numbers []number) []float32 {
	var sum float64
	for _, x := range numbers {
		sum += float64(x * x)
	}
	if sum == 0 || math.IsInf(sum, 0) || math.IsNaN(sum) {
		return nil
	}
	length := math.Sqrt(sum)
	vector := make([]float32, len(numbers))
	for i, x := range numbers {
		vector[i] = float32(float64(x) / length)
	}
	return vector
}
