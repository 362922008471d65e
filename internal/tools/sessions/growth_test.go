package sessions_test

import (
	"fmt"
	"strings"
	"testing"

	"stele-context/internal/sys/worktest"
	"stele-context/internal/tools/tooltest"
)

func TestGetContextIsLinearInAFilesHeadings(t *testing.T) {
	worktest.Run(t, func() {
		// At both sizes the reply is too large, so the tool runs as often.
		const size = 2000
		// The projects are indexed first, so that only the reading is counted.
		projects, calls := map[int]*tooltest.Project{}, 0
		for _, n := range []int{size, 8 * size} {
			var text strings.Builder
			for i := range n {
				fmt.Fprintf(&text, "# Part %d\n\nText.\n\n", i)
			}
			projects[n] = tooltest.New(t, map[string]string{"a.md": text.String()})
			projects[n].ReplyHas("index_status", "", fmt.Sprintf(`"chunks":%d`, n))
		}
		worktest.Linear(t, "get_context", size, func(n int) {
			calls++
			projects[n].Ask("get_context", fmt.Sprintf(`"document_paths": ["a.md"], "session_id": "s%d"`, calls))
		})
	})
}
