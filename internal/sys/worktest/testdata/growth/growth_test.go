package growth

import (
	"strings"
	"testing"

	"stele-context/internal/sys/worktest"
)

func TestGrowth(t *testing.T) {
	worktest.Run(t, func() {
		for label, visit := range onEachSuffix {
			worktest.Linear(t, label, 100, func(size int) {
				for s := strings.Repeat("a", size); s != ""; s = s[1:] {
					visit(s)
				}
			})
		}
	})
}
