package call

import (
	"fmt"
	"math"
)

const (
	DefaultTopK  = 10
	PreviewBytes = 400
)

// RowLimit settles how many rows a ranked tool gives: zero means its default, and the tier caps it.
func (c *Call) RowLimit(asked, fallback int) int {
	if asked == 0 {
		return fallback
	}
	return min(asked, c.Cap(c.Host.Tier.maxRows))
}

func Round(x float64, digits int) float64 {
	scale := math.Pow10(digits)
	return math.Round(x*scale) / scale
}

// LineRange spells a span of lines as results do.
func LineRange(first, last int) string { return fmt.Sprintf("%d-%d", first, last) }

func Readiness(count int) string {
	if count == 0 {
		return "empty"
	}
	return "ready"
}

// A PathError is a path that could not be dealt with.
type PathError struct {
	Path  string `json:"path"`
	Error string `json:"error"`
}

// sideListBytes bounds each of the lists that stand beside a reply's main content.
const sideListBytes = 700

// SideList keeps the start of a list that is only context, and ends it with a count of the rest.
func (c *Call) SideList(items []string) []string {
	size := 0
	for i, item := range items {
		if size += len(Encode(item)) + 1; size > c.Cap(sideListBytes) {
			return append(items[:i:i], fmt.Sprintf("(%d more)", len(items)-i))
		}
	}
	return append([]string{}, items...)
}

// A Step is a suggestion of what to do next.
type Step struct {
	Action string `json:"action"`
	Detail string `json:"detail"`
}

const MaxNameBytes, SignatureBytes = 1000, 200

const (
	// ExcerptBytes bounds the text shown of one line.
	ExcerptBytes = 200
	// The list of matching files is a glance at where else to look, so it gets a small share.
	MatchingFilesBytes = 800
)
