package exact_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"stele-context/internal/tools/call"
	"stele-context/internal/tools/exact"
	"stele-context/internal/tools/tooltest"
)

func searchText(p *tooltest.Project, members string) *exact.TextResult {
	return p.Ask("search_text", members).Value.(*exact.TextResult)
}

func TestSearchTextPlacesMatchesHoweverTheFileWasSaved(t *testing.T) {
	p := tooltest.New(t, map[string]string{
		"lf.txt":    "é\n  a né né\n",
		"crlf.txt":  "\xEF\xBB\xBFé\r\n  a né né\r\n",
		"utf16.txt": "\xFF\xFE\xE9\x00\n\x00 \x00 \x00a\x00 \x00n\x00\xE9\x00 \x00n\x00\xE9\x00\n\x00",
	})
	r := searchText(p, `"pattern":"NÉ","ignore_case":true,"working_tree":true`)
	if r.MatchCount != 6 || len(r.Results) != 3 || r.FilesChecked != 4 {
		t.Fatalf("got %+v", r)
	}
	want := []exact.TextMatch{{Line: 2, Start: 6, End: 8, Text: "né"}, {Line: 2, Start: 9, End: 11, Text: "né"}}
	for _, row := range r.Results {
		if !slices.Equal(row.Matches, want) || row.ContentPreview != "a né né" || row.EndLine != 2 || row.ChunkID == "" {
			t.Errorf("got %+v", row)
		}
	}
}

func TestTextSearchNarrowsByPath(t *testing.T) {
	p := tooltest.New(t, map[string]string{
		"src/a.go": "needle", "src/ui/b.ts": "needle", "src-old/c.go": "needle", "d.md": "needle",
	})
	for filter, want := range map[string]string{
		`"path_prefix":"."`:                             "d.md src-old/c.go src/a.go src/ui/b.ts",
		`"path_prefix":"src"`:                           "src/a.go src/ui/b.ts",
		`"path_prefix":".\\src\\ui\\"`:                  "src/ui/b.ts",
		`"path_prefix":"src-"`:                          "src-old/c.go",
		`"glob":"*.go"`:                                 "src-old/c.go src/a.go",
		`"glob":"!*.go","path_prefix":"src/"`:           "src/ui/b.ts",
		`"document_path":"./d.md"`:                      "d.md",
		`"document_path":"d.md","path_prefix":"src/ui"`: "",
	} {
		r := searchText(p, `"pattern":"needle",`+filter)
		if got := strings.Join(r.FilesWithMatches, " "); got != want {
			t.Errorf("%s: got %q, want %q", filter, got, want)
		}
	}
}

func TestTextSearchRefusesBadArgumentsWithTheCause(t *testing.T) {
	p := tooltest.New(t, map[string]string{
		"src/a.go": "x", ".env": "x", "a.bin": "x\x00", ".gitignore": "*.log", "a.log": "x",
	})
	for members, want := range map[string]string{
		`"pattern":""`:                          "empty",
		`"pattern":"a(?=b)","regex":true`:       "regex_lookaround",
		`"pattern":"f(","regex":true`:           "regex=false",
		`"pattern":"x","glob":"[a"`:             "unclosed",
		`"pattern":"x","path_prefix":"../"`:     "outside the project",
		`"pattern":"x","document_path":"../a"`:  "outside the project",
		`"pattern":"x","document_path":"src"`:   "path_prefix",
		`"pattern":"x","document_path":"a.go"`:  "no file",
		`"pattern":"x","document_path":".env"`:  "secret",
		`"pattern":"x","document_path":"a.bin"`: "binary",
		`"pattern":"x","document_path":"a.log"`: "*.log",
	} {
		for _, tool := range []string{"search_text", "agent_grep"} {
			if _, err := p.Try(tool, members); err == nil || !strings.Contains(string(call.AsError(err).JSON()), want) {
				t.Errorf("%s %s: got %v, want %q", tool, members, err, want)
			}
		}
	}
}

func TestAnEmptyTextSearchSaysWhatItLeftOut(t *testing.T) {
	p := tooltest.New(t, map[string]string{
		"a.go": "Needle", ".env": "needle", "a.bin": "needle\x00", ".gitignore": "*.log", "a.log": "needle",
	})
	for members, wants := range map[string][]string{
		`"pattern":"needle"`:               {"1 binary", "1 gitignore", "1 secret", "ignore_case=true"},
		`"pattern":"Needle|Pin"`:           {"regex=true"},
		`"pattern":"Needle","glob":"*.rs"`: {"Searched 0 of the 3"},
		`"pattern":"Needle","offset":1`:    {"past the last"},
	} {
		for _, tool := range []string{"search_text", "agent_grep"} {
			reply := string(p.Ask(tool, members).JSON)
			for _, want := range append(wants, `":[]`) {
				if !strings.Contains(reply, want) {
					t.Errorf("%s %s: no %q in %s", tool, members, want, reply)
				}
			}
		}
	}
}

func TestTextSearchSeesAnEditAtOnce(t *testing.T) {
	p := tooltest.New(t, nil)
	for line := 1; line <= 3; line++ {
		p.Write("a.txt", strings.Repeat("\n", line-1)+"needle"+strings.Repeat("\n", 4-line))
		if r := searchText(p, `"pattern":"needle"`); r.MatchCount != 1 || r.Results[0].Matches[0].Line != line {
			t.Errorf("with the word on line %d: %+v", line, r)
		}
	}
}

// manyLines returns files in which no two lines are the same.
func manyLines(files, lines int) map[string]string {
	all := map[string]string{}
	for f := range files {
		var text strings.Builder
		for line := range lines {
			fmt.Fprintf(&text, "\"line\" %d of the file with the number %d\n", line+1, f)
		}
		all[fmt.Sprintf("a/folder/with/a/long/name/file%02d.txt", f)] = text.String()
	}
	return all
}

func TestSearchTextPagesThroughEveryChunk(t *testing.T) {
	p := tooltest.New(t, manyLines(40, 150))
	seen, matches := map[string]bool{}, 0
	for offset := 0; ; {
		reply := p.Ask("search_text", fmt.Sprintf(`"pattern":".*","regex":true,"offset":%d`, offset))
		r := reply.Value.(*exact.TextResult)
		if len(reply.JSON) > call.DefaultReplyBytes || r.MatchCount != 6000 || r.FileCount != 40 {
			t.Fatalf("%d bytes, %d matches, %d files", len(reply.JSON), r.MatchCount, r.FileCount)
		}
		for _, row := range r.Results {
			seen[row.ChunkID], matches = true, matches+row.MatchCount
		}
		if reply.Notes.Truncated == nil {
			if offset == 0 || len(seen) != r.ChunkCount || matches != 6000 {
				t.Errorf("pages held %d of %d chunks and %d matches", len(seen), r.ChunkCount, matches)
			}
			break
		}
		offset = reply.Notes.Truncated.NextOffset
	}
	for _, limit := range []int{1, 30} { // the second needs more than the default bytes
		if r := searchText(p, fmt.Sprintf(`"pattern":"line","limit":%d`, limit)); len(r.Results) != limit {
			t.Errorf("limit=%d gave %d rows", limit, len(r.Results))
		}
	}
}

func TestTextSearchClipsLongLinesAndRepairsTheirEncoding(t *testing.T) {
	filler := strings.Repeat("var a=\"\xE9\";", 100_000)
	p := tooltest.New(t, map[string]string{"bundle.js": filler + "needle()" + filler})
	for _, tool := range []string{"search_text", "agent_grep"} {
		for pattern, want := range map[string]string{"needle": ";needle()var", "needle.*": "needle()var"} {
			reply := string(p.Ask(tool, `"regex":true,"pattern":"`+pattern+`"`).JSON)
			if len(reply) > 1000 || !strings.Contains(reply, want) || strings.ToValidUTF8(reply, "") != reply {
				t.Errorf("%s %s: %.1000s", tool, pattern, reply)
			}
		}
	}
}
