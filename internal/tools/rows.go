package tools

import (
	"fmt"
	"math"
)

const (
	defaultTopK  = 10
	previewBytes = 400
)

// rowLimit settles how many rows a ranked tool gives: zero means its default, and the tier caps it.
func (c *call) rowLimit(asked, fallback int) int {
	switch {
	case asked == 0:
		return fallback
	case c.request.CommandLine:
		return asked
	}
	return min(asked, c.host.tier.maxRows)
}

func round(x float64, digits int) float64 {
	scale := math.Pow10(digits)
	return math.Round(x*scale) / scale
}

// LineRange spells a span of lines as results do.
func LineRange(first, last int) string { return fmt.Sprintf("%d-%d", first, last) }
