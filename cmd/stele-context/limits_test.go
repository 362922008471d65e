package main

import (
	"encoding/json"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"stele-context/internal/sys/longtest"
)

// caps allow each process 400 MiB of private memory and 10 s of processor time.
const caps = `ulimit -d 409600 && ulimit -t 10 && exec "$@"`

func cappedProject(t *testing.T) *script {
	build, _ := debug.ReadBuildInfo()
	if runtime.GOOS != "linux" || slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("only Linux caps mapped memory, and the race detector needs more than the cap")
	}
	s := newScript(t, "cli")
	// Each thread and each worker takes memory of its own.
	s.env = append(s.env, "GOMAXPROCS=2")
	s.check(s.wrap([]string{"sh", "-c", caps, "sh"}))
	s.check(s.write(".stele-context.toml", ""))
	s.check(s.write("a.go", "package a\n\nfunc Red() {}\n"))
	return s
}

func TestInputPastALimitIsAnsweredWithinTheCaps(t *testing.T) {
	longtest.Require(t)
	const mib = 1 << 20
	type (
		files map[string]string
		args  map[string]any
	)
	times := strings.Repeat
	nested := func(open, inner, end string, depth int) string { return times(open, depth) + inner + times(end, depth) }
	asJSON := func(a args) string {
		text, err := json.Marshal(a)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	deepFile := times("d/", 200) + "a.txt"
	const ping = `{"jsonrpc":"2.0","id":7,"method":"ping"}` + "\n"

	for name, test := range map[string]struct {
		files          files
		command, stdin string
		// want is a regex for stdout and then stderr.
		want string
	}{
		"large file":          {files{"big.txt": times("a\n", 16*mib+1)}, "index-status big.txt", "", `32 MiB`},
		"deep folder":         {files{deepFile: "red"}, "index-status " + deepFile, "", `more than 100 folders deep`},
		"large settings":      {files{".stele-context.toml": times("#", mib+1)}, "map", "", `limit is 1048576 bytes`},
		"deep TOML array":     {files{".stele-context.toml": "a = " + times("[", mib/2)}, "map", "", `more than 32 deep`},
		"deep TOML key":       {files{".stele-context.toml": times("a.", mib/4) + "a = 1"}, "map", "", `more than 32 deep`},
		"large ignore file":   {files{".gitignore": times("a\n", mib)}, "doctor", "", `gitignore.*1048576`},
		"intricate ignore":    {files{".gitignore": times("**/", mib/8) + "b\n" + times("*a", mib/4) + "b\n"}, "map", "", `a\.go`},
		"deep tsconfig":       {files{"tsconfig.json": times("[", mib/2), "a.ts": `import "b"`}, "get-dependencies a.ts", "", `nested more than 200 deep`},
		"large message":       {nil, "serve-mcp", times(" ", 8*mib) + ping + ping, `(?s)limit of 8 MiB.*"id":7`},
		"deep message":        {nil, "serve-mcp", times("[", 4*mib) + "\n" + ping, `(?s)max depth.*"id":7`},
		"large arguments":     {nil, "call map -", times(" ", 16*mib+1), `16 MiB`},
		"deep arguments":      {nil, "call map -", `{"path_prefix":` + nested("[", "", "]", mib) + "}", `max depth`},
		"long query":          {nil, "call code_search -", asJSON(args{"query": times("red ", mib)}), `limit is 262144`},
		"long regex":          {nil, "call search_text -", asJSON(args{"pattern": times("a|", mib), "regex": true}), `limit is 4096`},
		"deep regex":          {nil, "call search_text -", asJSON(args{"pattern": nested("(", "a", ")", 2000), "regex": true}), `1,000`},
		"repeats of repeats":  {nil, "call search_text -", asJSON(args{"pattern": nested("(", "a", "){1000}", 3), "regex": true}), `1,000`},
		"many repeats":        {files{"a.txt": times("a", 50_000)}, "call search_text -", asJSON(args{"pattern": times(".{1000}", 500), "regex": true}), `limit is`},
		"long glob":           {nil, "call agent_grep -", asJSON(args{"pattern": "Red", "glob": times("*a", mib)}), `4096`},
		"glob of many braces": {nil, "call agent_grep -", asJSON(args{"pattern": "Red", "glob": times("{a,b}", 800)}), `64 alternatives`},
		"large note":          {nil, "call annotate -", asJSON(args{"target": "a.go", "target_type": "document", "content": times("a", mib+1)}), `limit is 1048576`},
		"large batch":         {nil, "call batch -", asJSON(args{"operations": slices.Repeat([]args{{"method": "map"}}, 100_000)}), `limit is 100`},
		"long line":           {files{"a.js": times("var a=1;", 3*mib/8) + "needle"}, "agent-grep needle", "", `a\.js.*needle`},
		"long name":           {files{"a.py": "class " + times("N", mib/2) + ":\n" + times(" def m(s):\n  pass\n", 20_000)}, "get-file-outline a.py --limit 2", "", `"N{900,1000}…`},
		"deep source": {files{
			"b.go":   "package a\nfunc Needle() " + nested("{\n", "", "}\n", 100_000),
			"b.js":   nested("class A { m() {\n", "", "}}\n", 20_000),
			"b.ts":   nested("`${\n", "a", "}`\n", 100_000),
			"b.json": nested("{\"a\":\n", "1", "}\n", 100_000),
			"b.html": times("<div id=a>\n", 100_000),
		}, "find-definition Needle", "", `b\.go`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := cappedProject(t)
			for path, content := range test.files {
				s.check(s.write(path, content))
			}
			s.at, s.stdin = name, test.stdin
			_ = s.run(s.program("stele-context", strings.Fields(test.command)...)) // Some are refusals, and some warnings.
			s.check(s.match(s.stdout+s.stderr, []string{test.want}))
		})
	}
}
