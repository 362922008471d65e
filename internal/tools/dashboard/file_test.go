package dashboard_test

import (
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"stele-context/internal/tools/dashboard"
	"stele-context/internal/tools/tooltest"
)

func fileView(p *tooltest.Project, members string) dashboard.FileView {
	return p.Ask("dashboard_file", members).Value.(dashboard.FileView)
}

func TestAFileIsColouredAlikeHoweverItWasSaved(t *testing.T) {
	const text = "def run(n):\n    \"\"\"Twice,\n    é.\"\"\"\n\n    return step(n, 2, 'x')"
	p := newDashboard(t, map[string]string{"a.py": text + "\n", "b.py": "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")})
	want := [][]dashboard.Token{
		{{"keyword", "def"}, {"", " "}, {"definition", "run"}, {"", "(n):"}},
		{{"", "    "}, {"comment", `"""Twice,`}},
		{{"comment", `    é."""`}},
		{},
		{{"", "    "}, {"keyword", "return"}, {"", " "}, {"name", "step"}, {"", "(n, "}, {"number", "2"}, {"", ", "}, {"string", "'x'"}, {"", ")"}},
	}
	for _, path := range []string{"a.py", "b.py"} {
		if got := fileView(p, `"path": "`+path+`"`).Lines; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %q", path, got)
		}
	}
}

func TestTypeScriptHasKeywords(t *testing.T) {
	p := newDashboard(t, map[string]string{"a.tsx": "export const n = 1\n"})
	p.ReplyHas("dashboard_file", `"path": "a.tsx"`, `["keyword","export"],[""," "],["keyword","const"]`)
}

func TestColouringKeepsEveryByte(t *testing.T) {
	pieces := []string{"\n", "\n", " ", `"`, "'", "`", "${", "}", "{", "//", "/*", "*/", "#", `\`, "é", "名", "name", "if", "42", "<a>", "<script>", "</script>", "```js\n"}
	random, files := rand.New(rand.NewPCG(1, 2)), map[string]string{}
	for i := range 20 {
		for _, extension := range []string{".js", ".py", ".go", ".rb", ".php", ".html", ".vue", ".md", ".yaml", ".erb", ".txt"} {
			text := ""
			for range 60 {
				text += pieces[random.IntN(len(pieces))]
			}
			files[strconv.Itoa(i)+extension] = text + "\n"
		}
	}
	p := newDashboard(t, files)
	for path, want := range files {
		var got strings.Builder
		for _, line := range fileView(p, `"path": "`+path+`"`).Lines {
			for _, token := range line {
				got.WriteString(strings.ToValidUTF8(token[1], "?"))
			}
			got.WriteByte('\n')
		}
		if got.String() != want {
			t.Errorf("%s:\n got %q\nwant %q", path, got.String(), want)
		}
	}
}

func TestAHugeFileComesInPartsAndALongLineIsCut(t *testing.T) {
	p := newDashboard(t, map[string]string{"tall.txt": strings.Repeat("x\n", 50_001), "wide.txt": strings.Repeat("x ", 6000), "a/b/empty.txt": "", "a/a.txt": "x"})
	for line, want := range map[string][2]int{"0": {1, 50_000}, "50000": {1, 50_000}, "50001": {50_001, 1}, "99999999": {50_001, 1}} {
		if v := fileView(p, `"path": "tall.txt", "line": `+line); [2]int{v.First, len(v.Lines)} != want {
			t.Errorf("line %s: got %d lines from %d", line, len(v.Lines), v.First)
		}
	}
	p.ReplyHas("dashboard_file", `"path": "tall.txt", "line": 60000`, "no line 60000")
	p.ReplyHas("dashboard_file", `"path": "wide.txt"`, `["comment"," …"]`, "cut at 10000 bytes")
	p.ReplyHas("dashboard_file", `"path": "a/b/empty.txt"`, `"total":0`)
	p.ReplyHas("dashboard_file", `"path": "a"`, `"path":"a/","entries":["b/","a.txt"]`)
}
