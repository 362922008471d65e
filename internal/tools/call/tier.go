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

// TierFor picks the tier for a window given in tokens. An unusable value means none was set.
func TierFor(window string) tier {
	tokens, err := strconv.Atoi(strings.TrimSpace(window))
	if err != nil || tokens <= 0 {
		// Clients pass on no more than 40,000 bytes, and a page that is cut there skips rows unseen.
		return tier{"medium", 50, 38_000, 3}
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
