package setup

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"stele-context/internal/tools"
)

func client(name string) Client {
	all := Machine{Getenv: func(string) string { return "" }}.Clients()
	return all[slices.IndexFunc(all, func(c Client) bool { return c.Name == name })]
}

func TestUpdateKeepsWhatIsTheUsers(t *testing.T) {
	const table = "[mcp_servers.stele-context]\n"
	for _, c := range []struct{ client, mode, text, want string }{
		{"gemini", "",
			`{"mcpServers":{"stele-context":{"env":{"K":"v"},"command":"/old/stele-context","args":["serve-mcp",/* c */"--max","3"]}}}`,
			`{"mcpServers":{"stele-context":{"env":{"K":"v"},"command":"/new","args":["serve-mcp",/* c */"--max","3"]}}}`},
		{"gemini", "", `{"mcpServers":{"stele-context":{"command":"stele-context-mcp"}}}`,
			`{"mcpServers":{"stele-context":{"args": ["serve-mcp"],"command":"/new"}}}`},
		{"gemini", "", `{"mcpServers":{"stele-context":{"command":"python","args":["-m","stele_context.mcp_stdio"]}}}`,
			`{"mcpServers":{"stele-context":{"command":"/new","args":["serve-mcp"]}}}`},
		{"opencode", "full", `{"mcp":{"stele-context":{"command":["x","serve-mcp","--mcp-mode=lite"]}}}`,
			`{"mcp":{"stele-context":{"command":["/new", "serve-mcp", "--mcp-mode=full"]}}}`},
		{"codex", "full", table + "args = ['serve-mcp', '--mcp-mode', 'lite'] # a\ncommand = 'x' # b\n",
			table + `args = ["serve-mcp", "--mcp-mode", "full"] # a` + "\ncommand = \"/new\" # b\n"},
		{"codex", "", "[mcp_servers]\r\nstele-context.command = 'x' # b\r\n",
			"[mcp_servers]\r\nstele-context.command = \"/new\" # b\r\nstele-context.args = [\"serve-mcp\"]\r\n"},
		{"codex", "", "[mcp_servers]\nstele-context = { command = 'x' }\n",
			"[mcp_servers]\nstele-context = { command = \"/new\", args = [\"serve-mcp\"] }\n"},
	} {
		got, err := client(c.client).editCommand(&c.text, Request{Program: "/new", Mode: c.mode}, &Change{})
		if err != nil || *got != c.want {
			t.Errorf("%q: got %q, %v", c.text, orEmpty(got), err)
		}
	}
}

func TestRemovingATableTakesItsSubtablesOnly(t *testing.T) {
	text := "a = 1\n\n[mcp_servers.\"stele-context\"]\ncommand = 'x'\n\n# theirs\n[other]\nb = 2\n\n[mcp_servers.stele-context.env]\nK = 'v'\n"
	got, err := tomlFormat{}.remove(text)
	if want := "a = 1\n\n# theirs\n[other]\nb = 2\n"; orEmpty(got) != want {
		t.Errorf("got %q, %v", orEmpty(got), err)
	}
}

func TestTOMLThatCannotTakeATableIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"# a\rb = 1\r":              "line 1: a line ends in CR alone",
		"a = 1\r\nmcp_servers = {}": "line 2: mcp_servers is set with =",
		"[mcp_servers.stele-context]\nurl = 'http://localhost'": "starts no program",
	} {
		if _, err := client("codex").edit(&text, Request{}, &Change{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// checkTOML adds, repeats, moves and removes the entry. It reports whether the text could take one.
func checkTOML(t *testing.T, text string) bool {
	codex := client("codex")
	old, err := codex.format.read(text)
	if err != nil {
		return false
	}
	if old != nil {
		// An entry written by hand may be refused, but must not crash the editor.
		_, _ = codex.edit(&text, Request{Program: "x", Mode: "full"}, &Change{})
		_, _ = codex.edit(&text, Request{Remove: true}, &Change{})
		return false
	}
	now := &text
	for i, r := range []Request{{Program: `C:\a "b"`}, {Program: `C:\a "b"`}, {Program: "/é", Mode: "full"}, {Remove: true}} {
		var change Change
		now, err = codex.edit(now, r, &change)
		if want := []Action{Add, Unchanged, Update, Remove}[i]; err != nil || change.Action != want || !codex.readsBack(now, change.Command) {
			t.Fatalf("%q: %s gave %s, %q, %v", text, want, change.Action, orEmpty(now), err)
		}
	}
	if now == nil || *now != text {
		t.Fatalf("%q came back as %q", text, orEmpty(now))
	}
	return true
}

func checkParagraph(t *testing.T, text string) {
	block := paragraph(tools.All())
	with, action, _ := editParagraph(&text, block)
	if action != Add {
		return
	}
	if _, action, _ := editParagraph(with, block); action != Unchanged {
		t.Fatalf("%q: a second run gave %s", text, action)
	}
	if back, _, err := editParagraph(with, ""); back == nil || *back != text {
		t.Fatalf("%q came back as %q, %v", text, orEmpty(back), err)
	}
}

func TestRemoveRestoresTheText(t *testing.T) {
	statements := []string{
		"", "  ", "# [mcp_servers.stele-context]", "model = 'o3' # c", "when = 1979-05-27 07:32:00Z", "[mcp_servers.other]",
		"[[skills.config]]\npath = 'a'\n[[skills.config]]\npath = 'b'", "hooks = [{ run = ['a'], on = { b = 1 } },\n]",
		"note = \"\"\"\n[mcp_servers.stele-context]\\\n x\"\"\"", `[projects."/a b"]`, "[mcp_servers]",
	}
	r := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		var lines []string
		for _, i := range r.Perm(len(statements))[:r.IntN(len(statements))] {
			lines = append(lines, statements[i])
		}
		text := strings.Repeat("\ufeff", r.IntN(2)) + strings.Join(lines, "\n") + strings.Repeat("\n", r.IntN(3))
		if r.IntN(2) == 0 {
			text = strings.ReplaceAll(text, "\n", "\r\n")
		}
		if !checkTOML(t, text) {
			t.Fatalf("%q was refused", text)
		}
		checkParagraph(t, text)
	}
}

func FuzzEdits(f *testing.F) {
	for _, seed := range []string{"", "a = 1", "# a\rb = 1\r", "[a]\r\nb = [{c = 1}]\r\n", "[mcp_servers.stele-context]\ncommand = 'x'\nargs = []", beginMarker + "\n" + endMarker} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		checkTOML(t, text)
		checkParagraph(t, text)
	})
}

func TestModeAgentKeepsItsToolsLoaded(t *testing.T) {
	entry := func(args, more string) string {
		return `{"mcpServers":{"stele-context":{"command":"/p","args":["serve-mcp"` + args + `]` + more + `}}}`
	}
	for _, c := range []struct {
		client, text, mode string
		action             Action
		agent, loaded      bool
	}{
		{"claude-code", "{}", "", Add, true, true},
		{"claude-code", "{}", "full", Add, false, false},
		{"gemini", "{}", "", Add, true, false},
		{"claude-code", entry("", ""), "", Unchanged, false, false},
		{"claude-code", entry("", ""), "agent", Update, true, true},
		{"claude-code", entry("", `,"env":{"STELE_MCP_MODE":"Agent"}`), "", Update, true, true},
		{"claude-code", entry(`,"--mcp-mode=agent"`, `,"alwaysLoad":false`), "", Unchanged, true, false},
	} {
		var change Change
		got, err := client(c.client).edit(&c.text, Request{Program: "/p", Mode: c.mode}, &change)
		if err != nil || change.Action != c.action || strings.Contains(strings.ToLower(*got), `agent"`) != c.agent ||
			strings.Contains(*got, `"alwaysLoad": true`) != c.loaded {
			t.Errorf("%+v: %s gave %s, %v", c, change.Action, orEmpty(got), err)
		}
	}
}
