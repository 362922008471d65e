package agent_test

import (
	"strings"
	"testing"
	"time"

	"stele-context/internal/query/grep"
	"stele-context/internal/tools/tooltest"
)

func TestASearchEndsAtItsBudgetAndSaysWhatItCovered(t *testing.T) {
	// Searching slow.txt for this takes minutes.
	const slowPattern = `"[ab ]{1000}[ab ]{1000}[ab ]{1000}[ab ]{1000}\\d|kiln"`
	p := tooltest.New(t, map[string]string{"slow.txt": strings.Repeat("ab ", 1<<20), "quick.txt": "kiln\n"})
	defer func(was time.Duration) { grep.Budget = was }(grep.Budget)
	grep.Budget = time.Second
	says(t, p, "code_grep", `"pattern":`+slowPattern, "quick.txt", "incomplete", "all but 1 file, such as slow.txt")
	says(t, p, "search_text", `"regex":true,"pattern":`+slowPattern, `"match_count":1`, `"files_checked":2`, "slow.txt")
}
