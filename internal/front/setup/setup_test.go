package setup

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func testMachine(t *testing.T, system string, env map[string]string) Machine {
	home, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	return Machine{OS: system, Home: home, Getenv: func(name string) string { return env[name] }, LookPath: func(name string) (string, error) {
		if !filepath.IsAbs(name) {
			return "", exec.ErrNotFound
		}
		_, err := os.Stat(name)
		return name, err
	}}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(c Client, r Request) *Change {
	change := c.Plan(r)
	change.Apply()
	return change
}

func TestFilesFollowTheSystemAndItsVariables(t *testing.T) {
	env := map[string]string{"XDG_CONFIG_HOME": "/x", "APPDATA": "/a", "CODEX_HOME": "/c", "CLAUDE_CONFIG_DIR": "/d", "GEMINI_CLI_HOME": "/g"}
	for system, paths := range map[string][]string{
		"linux":   {"/x/Code/User/mcp.json", "/x/zed/settings.json", "/c/config.toml", "/d/.claude.json", "/g/.gemini/settings.json"},
		"darwin":  {"~/Library/Application Support/Claude/claude_desktop_config.json", "~/.config/zed/settings.json", "/x/opencode/opencode.json"},
		"windows": {"/a/Code/User/mcp.json", "/a/Zed/settings.json", "~/.cursor/mcp.json"},
	} {
		m, found := testMachine(t, system, env), map[string]bool{}
		for _, c := range m.Clients() {
			found[filepath.ToSlash(strings.Replace(c.userFiles[0], m.Home, "~", 1))] = true
		}
		for _, path := range paths {
			if !found[path] {
				t.Errorf("%s: no %s in %v", system, path, found)
			}
		}
	}
}

func TestEveryClientIsAddedCheckedAndRemoved(t *testing.T) {
	program, err := os.Executable()
	must(t, err)
	m := testMachine(t, "linux", nil)
	other := filepath.Join(m.Home, "other")
	must(t, os.WriteFile(other, nil, 0o755))
	for _, step := range []struct {
		request Request
		action  Action
		status  Status
		detail  string
	}{
		{Request{Program: filepath.Join(m.Home, "gone")}, Add, Problem, "which is missing"},
		{Request{Program: other}, Update, Problem, "not this program"},
		{Request{Program: program}, Update, OK, m.Home},
		{Request{Program: program}, Unchanged, OK, m.Home},
		{Request{Remove: true}, Remove, Note, "not set up"},
	} {
		for _, c := range m.Clients() {
			must(t, os.MkdirAll(c.folder, 0o755))
			if change := run(c, step.request); change.Action != step.action || exists(change.Path) == step.request.Remove {
				t.Errorf("want %s, got %+v", step.action, change)
			}
		}
		checks := m.CheckClients("", program)
		for _, check := range checks {
			if len(checks) != len(m.Clients()) || check.Status != step.status || !strings.Contains(check.Detail, step.detail) {
				t.Errorf("after %s: %+v", step.action, check)
			}
		}
	}
}

func TestLinkModeAndALateSaveSurvive(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs links and file modes")
	}
	m := testMachine(t, "linux", nil)
	claude, target := m.Clients()[0], filepath.Join(t.TempDir(), "dotfile")
	must(t, os.WriteFile(target, []byte("{}"), 0o600))
	must(t, os.Chmod(target, 0o666))
	must(t, os.Symlink(target, claude.userFiles[0]))
	change := claude.Plan(Request{Program: "/p"})
	must(t, os.WriteFile(target, []byte(`{"saved":1}`), 0))
	change.Apply()
	text, _ := os.ReadFile(target)
	info, _ := os.Stat(target)
	if !strings.Contains(string(text), `"saved":1`) || !strings.Contains(string(text), `"/p"`) || info.Mode().Perm() != 0o666 || !change.file.isLink() {
		t.Errorf("got %q with mode %v", text, info.Mode())
	}
	must(t, os.Chmod(target, 0o444))
	if change := run(claude, Request{Remove: true}); change.Reason != "it is read-only" {
		t.Errorf("got %+v", change)
	}
}
