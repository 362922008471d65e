package call

import (
	"strconv"
	"strings"
)

// A tier bounds replies by the size of the model's context window.
type tier struct {
	Name                        string
	maxRows, MaxBytes, MaxDepth int
}

// TierFor picks the tier for a window given in tokens. An unusable value means 128,000.
func TierFor(window string) tier {
	tokens, err := strconv.Atoi(strings.TrimSpace(window))
	if err != nil || tokens <= 0 {
		tokens = 128_000
	}
	switch {
	case tokens < 50_000:
		return tier{"small", 25, 30_000, 2}
	case tokens < 150_000:
		return tier{"medium", 50, 80_000, 3}
	case tokens < 500_000:
		return tier{"large", 100, 200_000, 4}
	}
	return tier{"massive", 200, 400_000, 5}
}
