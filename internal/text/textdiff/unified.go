package textdiff

import (
	"fmt"
	"strings"
)

const contextLines = 3

// Unified returns the diff of the file at path as patch reads it, or "" if there is no difference.
func (d Diff) Unified(path string) string {
	if len(d.Edits) == 0 {
		return ""
	}
	var out strings.Builder
	fmt.Fprintf(&out, "--- a/%s\n+++ b/%s\n", path, path)
	for edits := d.Edits; len(edits) > 0; {
		n := 1
		for n < len(edits) && edits[n].OldStart-edits[n-1].OldEnd <= 2*contextLines {
			n++
		}
		d.writeHunk(&out, edits[:n])
		edits = edits[n:]
	}
	return out.String()
}

func (d Diff) writeHunk(out *strings.Builder, edits []Edit) {
	first, last := edits[0], edits[len(edits)-1]
	lead, trail := min(contextLines, first.OldStart), min(contextLines, len(d.before)-last.OldEnd)
	at := first.OldStart - lead
	fmt.Fprintf(out, "@@ -%s +%s @@\n", span(at, last.OldEnd+trail), span(first.NewStart-lead, last.NewEnd+trail))
	for _, e := range edits {
		writeLines(out, " ", d.before[at:e.OldStart])
		writeLines(out, "-", d.before[e.OldStart:e.OldEnd])
		writeLines(out, "+", d.after[e.NewStart:e.NewEnd])
		at = e.OldEnd
	}
	writeLines(out, " ", d.before[at:at+trail])
}

// span names an empty range by the line before it, as the format asks.
func span(start, end int) string { return fmt.Sprintf("%d,%d", min(start+1, end), end-start) }

func writeLines(out *strings.Builder, sign string, lines []string) {
	for _, line := range lines {
		out.WriteString(sign + line)
		if !strings.HasSuffix(line, "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	}
}
