package tools_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"stele-context/internal/tools"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/search"
	"stele-context/internal/tools/tooltest"
)

func TestEveryToolIsFullyDeclared(t *testing.T) {
	seen := map[string]bool{}
	for _, tool := range tools.All() {
		command := strings.ReplaceAll(tool.Name, "_", "-")
		if seen[tool.Name] || tool.Group == "" || tool.Mode == "" || tool.Description == "" || !strings.HasPrefix(tool.Example, command) {
			t.Errorf("%s is repeated or incomplete: %+v", tool.Name, tool)
		}
		seen[tool.Name] = true
		for _, arg := range tool.Args() {
			if arg.Name == "" || arg.Help == "" {
				t.Errorf("%s: argument %+v lacks a name or help", tool.Name, arg)
			}
			if _, err := arg.Coerce(call.Encode(arg.CLIDefault)); arg.CLIDefault != "" && err != nil {
				t.Errorf("%s: the default of %s is not of its type", tool.Name, arg.Name)
			}
		}
	}
}

func TestArgumentsAreAcceptedAsClientsSendThem(t *testing.T) {
	p := tooltest.New(t, map[string]string{"a.go": "package a\nfunc Red() {\n}\n", "b.py": "def red():\n    pass\n"})
	for _, members := range []string{
		`"query": "red", "limit": 5, "extensions": [".go"]`,
		`"query": "red", "limit": "5", "extensions": "[\"go\"]"`,
		`"query": "red", "limit": 5.0, "extensions": "GO", "offset": null`,
		`"query": "red", "limit": -1, "extensions": ["*.go"]`,
	} {
		got := p.Ask("search_code", members).Value.(search.Listing[search.CodeHit]).Results
		if len(got) != 1 || got[0].File != "a.go" {
			t.Errorf("%s: got %+v", members, got)
		}
	}
}

func TestBadArgumentsNameTheCauseAndTheFix(t *testing.T) {
	p := tooltest.New(t, map[string]string{"src/a.go": "package a\n"})
	for _, c := range []struct{ tool, members, want string }{
		{"serch", ``, `Did you mean \"search\"`},
		{"search", ``, `missing argument \"query\" (string)`},
		{"search", `"query": "a", "topk": 1`, `Did you mean \"top_k\"`},
		{"search", `"query": "a", "top_k": "many"`, `must be a whole number`},
		{"search", `"query": "a", "offset": -1`, `must be a whole number`},
		{"search", `"query": "a", "kind": "prose"`, `one of code, docs, all`},
		{"search", `"query": {}`, `must be a string`},
		{"search", `"query": " "`, `query is empty`},
		{"search", `"query": "` + strings.Repeat("x ", search.MaxQueryBytes) + `"`, `the limit is`},
		{"search", `"query": "a", "path_prefix": "../x"`, `outside the project`},
		{"search", `"query": "a", "path_prefix": "scr"`, `Did you mean \"src\"`},
	} {
		if _, err := p.Try(c.tool, c.members); err == nil || !strings.Contains(string(call.AsError(err).JSON()), c.want) {
			t.Errorf("%s %.50s: got %v, want %s", c.tool, c.members, err, c.want)
		}
	}
}

func TestAModeRefusesTheToolsItDoesNotList(t *testing.T) {
	p := tooltest.New(t, nil)
	p.Host.Options.Mode = call.Lite
	if _, err := p.Try("index_status", ""); err == nil || !strings.Contains(err.Error(), "STELE_MCP_MODE=standard") {
		t.Errorf("got %v", err)
	}
}

func TestRepliesFitAndPagingReachesEveryRow(t *testing.T) {
	files := map[string]string{}
	for i := range 400 {
		files[fmt.Sprintf("folder%d/a_rather_long_file_name_%d.go", i%40, i)] = fmt.Sprintf("package a\nfunc Red%d() {\n\tpaint()\n}\n", i)
	}
	p := tooltest.New(t, files)
	for tool, members := range map[string]string{
		"map": "", "get_file_tree": "", "search": `"query": "red",`, "search_code": `"query": "red",`,
	} {
		var all strings.Builder
		for offset, more := 0, true; more; {
			reply := p.Ask(tool, fmt.Sprintf(`%s "offset": %d`, members, offset))
			blocks := reply.Blocks()
			if size := len(strings.Join(blocks, "")); size > call.DefaultReplyBytes || !json.Valid([]byte(blocks[0])) {
				t.Fatalf("%s at %d: %d bytes: %.200s", tool, offset, size, blocks[0])
			}
			all.WriteString(blocks[0])
			if more = reply.Notes.Truncated != nil; more {
				offset = reply.Notes.Truncated.NextOffset
			}
		}
		for i := range 400 {
			if n := strings.Count(all.String(), fmt.Sprintf(`name_%d.go"`, i)); n != 1 {
				t.Fatalf("%s lists file %d %d times", tool, i, n)
			}
		}
	}
}
