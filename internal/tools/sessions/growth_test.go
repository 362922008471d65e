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
		const size = 500
		// Each call has a project of its own, since a first reading costs most. They are indexed beforehand.
		var projects []*tooltest.Project
		for _, n := range []int{size, size, 8 * size} {
			var text strings.Builder
			for i := range n {
				fmt.Fprintf(&text, "# Part %d\n\nText.\n\n", i)
			}
			p := tooltest.New(t, map[string]string{"a.md": text.String()})
			p.ReplyHas("index_status", "", fmt.Sprintf(`"chunks":%d`, n))
			projects = append(projects, p)
		}
		worktest.Linear(t, "get_context", size, func(int) {
			projects[0].Ask("get_context", `"document_paths": ["a.md"], "session_id": "s"`)
			projects = projects[1:]
		})
	})
}
