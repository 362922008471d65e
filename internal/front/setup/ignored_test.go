package setup

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestThePackagedClaudeDesktopGetsTheFileThatItReads(t *testing.T) {
	m := testMachine(t, "windows", nil)
	private := filepath.Join(m.Home, "AppData/Local/Packages/Claude_x1/LocalCache/Roaming/Claude/claude_desktop_config.json")
	usual := filepath.Join(m.Home, "AppData/Roaming/Claude/claude_desktop_config.json")
	must(t, os.MkdirAll(filepath.Dir(private), 0o755))
	desktop := m.Clients()[1]
	if !m.Installed(desktop) {
		t.Error("the package is not found")
	}
	for _, step := range []struct {
		create, want string
		caveat       bool
	}{{"", private, false}, {usual, usual, false}, {private, private, true}} {
		if step.create != "" {
			must(t, file{name: step.create}.write("{}"))
		}
		if path, caveat := desktop.Plan(Request{}).Path, desktop.Caveat(""); path != step.want || (caveat != "") != step.caveat {
			t.Errorf("with %q: %s, %q", step.create, path, caveat)
		}
	}
}

func TestCodexNeedsTheProjectTrusted(t *testing.T) {
	m := testMachine(t, "linux", nil)
	program, err := os.Executable()
	must(t, err)
	m.LookPath = func(string) (string, error) { return program, nil }
	codex, root := m.Clients()[4], filepath.Join(m.Home, "code", "shop")
	must(t, os.MkdirAll(root, 0o755))
	run(codex, Request{Root: root})
	trust := func(folder, level string) string {
		return "[projects." + tomlString(folder) + "]\r\ntrust_level = '" + level + "'\r\n"
	}
	for settings, status := range map[string]Status{
		"": Note, trust(root, "trusted"): OK, trust(root, "untrusted"): Note, trust(filepath.Dir(root), "trusted"): Note,
	} {
		must(t, file{name: codex.userFiles[0]}.write(settings))
		if check := m.checkFile(codex, root, program)[0]; check.Status != status || strings.Contains(check.Detail, "trust the project") != (status == Note) {
			t.Errorf("%q: %+v", settings, check)
		}
	}
}
