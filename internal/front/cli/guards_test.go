package cli

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"stele-context/internal/tools"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
)

// A sandbox is a project with the files that the tools' examples name, in a folder of its own.
type sandbox struct {
	t           *testing.T
	work, root  string
	sampleChunk string
}

// newSandbox puts remark into a comment of each file.
func newSandbox(t *testing.T, remark string) *sandbox {
	work, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("HOME", filepath.Join(work, "home"))
	t.Setenv("USERPROFILE", filepath.Join(work, "home"))
	s := &sandbox{t: t, work: work, root: filepath.Join(work, "project")}
	for name, text := range map[string]string{
		".stele-context.toml": "",
		"src/main.go":         "package main\n\n// TODO retry the session timeout REMARK\nfunc main() {\n\tprintln(\"connection refused REMARK\")\n}\n",
		"src/client.go":       "package main\n\n// parse a cookie header REMARK\nfunc parse() {\n}\n",
		"src/generated.go":    "package main\n",
		"src/cart.py":         "def total():\n    \"\"\"Price rounding REMARK\"\"\"\n",
		"src/db.ts":           "import './api/routes'\nexport class Client {\n  // REMARK\n  send(to = 'REMARK') {}\n}\n",
		"src/server.ts":       "import {Client} from './db'\nimport 'REMARK'\nexport function serve(c: Client) {\n  c.send() // REMARK\n}\n",
		"src/api/routes.ts":   "import '../db'\n",
		"docs/deploy.md":      "# How to deploy REMARK\n\nCall `Client.send` REMARK\n",
	} {
		s.write("project/"+name, strings.ReplaceAll(text, "REMARK", remark))
	}
	found, _ := s.run("search", "timeout")
	match := regexp.MustCompile(`"chunk_id":"(\w+)"`).FindStringSubmatch(found)
	if match == nil {
		t.Fatalf("no chunk in %s", found)
	}
	s.sampleChunk = match[1]
	return s
}

func (s *sandbox) write(name, text string) {
	name = filepath.Join(s.work, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		s.t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		s.t.Fatal(err)
	}
}

// run returns stdout and stderr together.
func (s *sandbox) run(words ...string) (output string, ok bool) {
	var both strings.Builder
	argv := slices.Concat([]string{"stele-context", "--project", s.root}, words)
	code := Run(s.t.Context(), argv, strings.NewReader(""), &both, &both)
	return both.String(), code == exitOK
}

// finiteTools leaves out the one that serves until it is interrupted.
func finiteTools() []*call.Tool {
	return slices.DeleteFunc(tools.All(), func(t *call.Tool) bool { return t.Name == "usage_dashboard" })
}

var exampleWord = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)

// example returns the words of a tool's example.
func (s *sandbox) example(tool *call.Tool) []string {
	words := exampleWord.FindAllString(strings.ReplaceAll(tool.Example, "CHUNK_ID", s.sampleChunk), -1)
	for i, word := range words {
		if word[0] == '\'' || word[0] == '"' {
			words[i] = word[1 : len(word)-1]
		}
	}
	return words
}

// callWith returns the words that call a tool as its example does, but with text for one argument.
func (s *sandbox) callWith(tool *call.Tool, arg call.Arg, text string) []string {
	line, err := parse(s.example(tool))
	in := &invocation{commandLine: line}
	if err != nil || in.placeWords() != nil {
		s.t.Fatalf("the example of %s does not parse", tool.Name)
	}
	args := map[string]json.RawMessage{}
	// These two take one of several places to start, so the example's would win.
	if tool.Name != "impact_radius" && tool.Name != "find_doc_references" {
		maps.Copy(args, in.toolArgs(render.Place{}))
	}
	if args[arg.Name] = call.Encode(text); arg.Type == "array" {
		args[arg.Name] = call.Encode([]string{text})
	}
	return []string{"call", tool.Name, string(call.Encode(args))}
}

// textArgs returns the arguments that take any text, but for the one that chooses the project.
func textArgs(tool *call.Tool) []call.Arg {
	return slices.DeleteFunc(tool.Args(), func(arg call.Arg) bool {
		return arg.Type != "string" && arg.Items != "string" || arg.Enum != nil || arg.Name == "project"
	})
}
