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
		worktest.Linear(t, "get_context", 2000, func(n int) {
			var text strings.Builder
			for i := range n {
				fmt.Fprintf(&text, "# Part %d\n\nText.\n\n", i)
			}
			p := tooltest.New(t, map[string]string{"a.md": text.String()})
			p.Ask("get_context", `"document_paths": ["a.md"], "session_id": "s"`)
		})
	})
}
