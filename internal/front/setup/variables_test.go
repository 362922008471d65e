package setup

import (
	"os"
	"strings"
	"testing"
)

func TestForwardingKeepsWhatIsTheUsers(t *testing.T) {
	const table, command = "[mcp_servers.stele-context]\n", "command = '/p'\nargs = ['serve-mcp']\n"
	const entry = `{"mcpServers":{"stele-context":{"command":"/p","args":["serve-mcp"],"env":`
	for _, c := range []struct{ client, text, want string }{
		{"codex", table + command, table + "command = '/p'\nenv_vars = [\"A\", \"B\"]\nargs = ['serve-mcp']\n"},
		{"codex", table + command + "env_vars = [ # c\n'B', {name = 'C'}]", table + command + "env_vars = [\"A\",  # c\n'B', {name = 'C'}]"},
		{"codex", table + command + "env_vars = []\nenv = {A = 'v'}", table + command + "env_vars = [\"B\", ]\nenv = {A = 'v'}"},
		{"codex", "[mcp_servers]\nstele-context = {command = '/p', args = ['serve-mcp']}",
			"[mcp_servers]\nstele-context = {command = '/p', env_vars = [\"A\", \"B\"], args = ['serve-mcp']}"},
		{"gemini", entry + `{"A":"v"}}}}`, entry + `{"B": "$B","A":"v"}}}}`},
	} {
		client, text := client(c.client), &c.text
		client.strips = []string{"A", "B"}
		for _, action := range []Action{Update, Unchanged} {
			var change Change
			var err error
			if text, err = client.edit(text, Request{Program: "/p"}, &change); err != nil || change.Action != action || *text != c.want {
				t.Fatalf("%q: %s gave %q, %v", c.text, change.Action, orEmpty(text), err)
			}
		}
	}
	for name, text := range map[string]string{"codex": table + command + "env_vars = 'A'", "gemini": entry + `[]}}}`} {
		if _, err := client(name).edit(&text, Request{Program: "/p"}, &Change{}); err == nil || !strings.Contains(err.Error(), "env") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestAKeyIsMissedOnlyWithAProviderAndForwardedByName(t *testing.T) {
	program, err := os.Executable()
	must(t, err)
	m := testMachine(t, "linux", map[string]string{"VOYAGE_API_KEY": "hunter2"})
	for _, c := range m.Clients() {
		if c.strips == nil {
			continue
		}
		older := c
		older.strips = nil
		run(older, Request{Program: program})
		for uses, status := range map[bool]Status{false: OK, true: Problem} {
			m.UsesProvider = uses
			if check := m.checkFile(c, "", program)[0]; check.Status != status {
				t.Errorf("with a provider %v: %+v", uses, check)
			}
		}
		m.UsesProvider = true
		text, err := os.ReadFile(run(c, Request{Program: program}).Path)
		must(t, err)
		if check := m.checkFile(c, "", program)[0]; check.Status != OK || strings.Contains(string(text), "hunter2") {
			t.Errorf("%+v with %s", check, text)
		}
	}
}
