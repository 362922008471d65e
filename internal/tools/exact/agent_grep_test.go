package exact_test

import (
	"fmt"
	"strings"
	"testing"

	"stele-context/internal/tools/call"
	"stele-context/internal/tools/exact"
	"stele-context/internal/tools/tooltest"
)

func agentGrep(p *tooltest.Project, members string) *exact.GrepResult {
	return p.Ask("agent_grep", members).Value.(*exact.GrepResult)
}

// layout returns each group's key and count, and the lines of its rows with their repeats.
func layout(r *exact.GrepResult) string {
	var parts []string
	for _, g := range r.Groups {
		parts = append(parts, fmt.Sprintf("%s(%d)", g.Key, g.Count))
		for _, row := range g.Matches {
			part := fmt.Sprint(row.File, ":", row.Line)
			if row.AlsoIn > 0 {
				part += fmt.Sprint("+", row.AlsoIn, row.AlsoInFiles)
			}
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, " ")
}

const grepSample = `package shop

import "example/total"

func (c Cart) total() int {
	return total.Of(c) // total
}
`

func TestAgentGrepDescribesEachMatch(t *testing.T) {
	p := tooltest.New(t, map[string]string{"a.go": grepSample})
	for members, want := range map[string]string{
		``: `{"line":6,"excerpt":"return total.Of(c) // total","scope":"Cart.total","classification":"code"}`,
		`,"classify":false,"include_scope":false`: `{"line":6,"excerpt":"return total.Of(c) // total"}`,
		`,"classify":false,"include_scope":false,"context_lines":1`: `{"line":6,` +
			`"excerpt":"func (c Cart) total() int {\n\treturn total.Of(c) // total\n}","excerpt_line":5}`,
	} {
		if got := string(call.Encode(agentGrep(p, `"pattern":"total.Of"`+members).Groups[0].Matches[0])); got != want {
			t.Errorf("%s:\n got %s\nwant %s", members, got, want)
		}
	}
	if _, err := p.Try("agent_grep", `"pattern":"total","context_lines":21`); err == nil {
		t.Error("21 lines of context were accepted")
	}
}

func TestAgentGrepGroups(t *testing.T) {
	p := tooltest.New(t, map[string]string{"a.go": grepSample})
	for by, want := range map[string]string{
		"file":           "a.go(4) :3 :5 :6 :6",
		"scope":          "(top level)(1) a.go:3 Cart.total(3) a.go:5 a.go:6 a.go:6",
		"classification": "import(1) a.go:3 definition(1) a.go:5 code(1) a.go:6 comment(1) a.go:6",
	} {
		r := agentGrep(p, `"pattern":"total","classify":false,"include_scope":false,"group_by":"`+by+`"`)
		if got := layout(r); got != want {
			t.Errorf("by %s:\n got %s\nwant %s", by, got, want)
		}
	}
}

func TestAgentGrepCollapsesThreeOrMoreEqualLines(t *testing.T) {
	p := tooltest.New(t, map[string]string{
		"a.txt": "hit often\nhit twice\n  hit often\n", "b.txt": "hit often\nhit twice\n", "c.txt": "hit often\n",
	})
	for members, want := range map[string]string{
		``:                     "a.txt(3) :1+3 [b.txt c.txt] :2 b.txt(2) :2",
		`,"deduplicate":false`: "a.txt(3) :1 :2 :3 b.txt(2) :1 :2 c.txt(1) :1",
	} {
		r := agentGrep(p, `"pattern":"hit"`+members)
		if got := layout(r); got != want || r.ShownMatches != 6 || r.TotalMatches != 6 || r.Truncated != 0 {
			t.Errorf("%s: showing %d of %d\n got %s\nwant %s", members, r.ShownMatches, r.TotalMatches, got, want)
		}
	}
}

func TestAgentGrepPagesThroughEveryMatchWithinItsBudget(t *testing.T) {
	files := manyLines(30, 12)
	files["repeats.txt"] = strings.Repeat("line\n", 2*exact.MaxRepeats)
	const total = 30*12 + 2*exact.MaxRepeats
	p := tooltest.New(t, files)
	for members, budget := range map[string]int{
		``: 1000, `,"max_tokens":200`: 200, `,"group_by":"scope"`: 1000, `,"context_lines":20`: 1000,
	} {
		covered := 0
		for offset := 0; offset < total; {
			reply := p.Ask("agent_grep", fmt.Sprintf(`"pattern":"line","offset":%d%s`, offset, members))
			r := reply.Value.(*exact.GrepResult)
			if len(reply.JSON) > call.DefaultReplyBytes || r.TotalTokens > budget || r.TotalMatches != total || r.ShownMatches == 0 {
				t.Fatalf("%s at %d: %d bytes: %s", members, offset, len(reply.JSON), reply.JSON)
			}
			for _, g := range r.Groups {
				for _, row := range g.Matches {
					covered += 1 + row.AlsoIn
				}
			}
			offset += r.ShownMatches
			cut := reply.Notes.Truncated
			if covered != offset || r.Truncated != total-offset || offset < total && (cut == nil || cut.NextOffset != offset) {
				t.Fatalf("%s: rows cover %d matches, not %d: %s", members, covered, offset, reply.JSON)
			}
		}
	}
}
