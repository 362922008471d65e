package tools_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stele-context/internal/tools"
	"stele-context/internal/tools/call"
)

func serverWithAgentsFile(t *testing.T, text, keep, disable string) *call.Host {
	t.Setenv("HOME", t.TempDir())
	root := t.TempDir()
	for name, content := range map[string]string{".stele-context.toml": "", call.AgentsFileName: text} {
		if err := os.WriteFile(filepath.Join(root, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	rules, err := tools.ParseGroupRules(keep, disable)
	if err != nil {
		t.Fatal(err)
	}
	h := tools.NewHost(call.Options{Project: root, Mode: call.Lite, Server: true, Groups: rules})
	t.Cleanup(h.Close)
	return h
}

func TestGroupRulesHideTools(t *testing.T) {
	block := func(lines string) string { return "# Agents\n\n```agent-tools\n" + lines + "\n```\n" }
	const all = "search query find_definition index doctor"
	for name, c := range map[string]struct{ file, keep, disable, want, warning string }{
		"no rules":              {want: all},
		"blank variables":       {keep: " ", disable: ",", want: all},
		"keep":                  {keep: " Symbols , query", want: "query find_definition doctor"},
		"disable comes second":  {keep: "all", disable: "QUERY,index", want: "search find_definition doctor"},
		"never adds to a mode":  {keep: "batch,graph", want: "doctor"},
		"lines accumulate":      {file: block("stele: tools search # why\nother: tools x\nStele-Context:  tools index\nstele: disable query"), want: "search index doctor"},
		"own kind is replaced":  {file: block("stele: tools index\nstele: disable query"), keep: "search", want: "search doctor"},
		"CRLF and BOM":          {file: "\ufeff~~~ agent-tools x\r\n\r\nstele: disable search\r\n~~~\r\n", want: "find_definition index doctor"},
		"first block only":      {file: block("") + block("stele: disable search"), want: all},
		"nested example":        {file: "````md\n" + block("stele: disable index") + "````\n" + block("stele: disable search"), want: "find_definition index doctor"},
		"indented code":         {file: "    ```agent-tools\nstele: disable search\n", want: all},
		"another word":          {file: "```agent-tools-old\nstele: disable search\n```", want: all},
		"a bad name drops all":  {file: block("stele: disable search, serch"), want: all, warning: `AGENTS.md:4 is ignored: "serch"`},
		"an unknown key":        {file: block("stele: hide search"), want: all, warning: `the key is "hide"`},
		"core cannot be hidden": {file: block("stele: disable doctor index"), want: all, warning: "always on"},
		"a file past the limit": {file: block("stele: disable search") + strings.Repeat("\n", call.MaxAgentsBytes), want: all, warning: "too large"},
	} {
		t.Run(name, func(t *testing.T) {
			h := serverWithAgentsFile(t, c.file, c.keep, c.disable)
			shown := slices.DeleteFunc(strings.Fields(all+" batch"), func(name string) bool {
				return !slices.ContainsFunc(h.Tools(), func(t *call.Tool) bool { return t.Name == name })
			})
			if got := strings.Join(shown, " "); got != c.want {
				t.Errorf("listed %s, want %s", got, c.want)
			}
			status, warning := h.GroupStatus()
			if (status == nil) != (c.want == all && c.warning == "") || (warning == "") != (c.warning == "") {
				t.Errorf("status %v, warning %q", status, warning)
			}
			if !strings.Contains(warning, c.warning) || !strings.Contains(h.Instructions(), c.warning) {
				t.Errorf("want %q in %q and %q", c.warning, warning, h.Instructions())
			}
		})
	}
}
