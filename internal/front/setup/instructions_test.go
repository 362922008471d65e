package setup

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stele-context/internal/tools"
)

func TestTheParagraphNamesEveryCommandInSixLines(t *testing.T) {
	text := paragraph(tools.All())
	if lines := strings.Count(text, "\n") + 1; lines > 6 {
		t.Errorf("it has %d lines", lines)
	}
	for _, tool := range tools.All() {
		if tool.Command != "" && !strings.Contains(text, "`stele-context "+tool.Command) {
			t.Errorf("it does not name %s", tool.Command)
		}
	}
}

func TestTheParagraphGoesWhereTheClientReadsAndLeavesNoTrace(t *testing.T) {
	for _, c := range []struct {
		client, want string
		files        map[string]string
	}{
		{"claude-code", "CLAUDE.md", nil},
		{"claude-code", "CLAUDE.md", map[string]string{"CLAUDE.md": "", "AGENTS.md": "a\n"}},
		{"claude-code", "AGENTS.md", map[string]string{"AGENTS.md": "\ufeff# A\r\n\r\nb"}},
		{"codex", "AGENTS.override.md", map[string]string{"AGENTS.override.md": "a\r\n", "AGENTS.md": "b\n"}},
		{"codex", "AGENTS.md", map[string]string{"AGENTS.override.md": ""}},
		{"gemini", "GEMINI.md", map[string]string{"GEMINI.md": "\ufeff", "AGENTS.md": "a"}},
		{"opencode", "CLAUDE.md", map[string]string{"CLAUDE.md": "a"}},
	} {
		m := testMachine(t, "linux", nil)
		root := m.Home
		for name, text := range c.files {
			must(t, os.WriteFile(filepath.Join(root, name), []byte(text), 0o644))
		}
		client(c.client).PlanInstructions(root, tools.All()).Apply()
		if text, _ := os.ReadFile(filepath.Join(root, c.want)); !strings.Contains(string(text), beginMarker) {
			t.Errorf("%+v: got %q", c, text)
		}
		for _, change := range m.PlanInstructionsRemoval([]Client{client(c.client)}, root) {
			change.Apply()
		}
		left, err := os.ReadDir(root)
		if err != nil || len(left) != len(c.files) {
			t.Errorf("%+v: left %v, %v", c, left, err)
		}
		for name, want := range c.files {
			if text, err := os.ReadFile(filepath.Join(root, name)); err != nil || string(text) != want {
				t.Errorf("%+v: %s came back as %q, %v", c, name, text, err)
			}
		}
	}
}

func TestASharedParagraphStaysUntilItsLastClientLeaves(t *testing.T) {
	m := testMachine(t, "linux", nil)
	root, codex, cursor := m.Home, client("codex"), client("cursor")
	run(codex, Request{Root: root})
	cursor.PlanInstructions(root, nil).Apply()
	if changes := m.PlanInstructionsRemoval([]Client{cursor}, root); changes != nil {
		t.Errorf("got %+v", changes[0])
	}
	if changes := m.PlanInstructionsRemoval([]Client{codex}, root); len(changes) != 1 || changes[0].Action != Remove {
		t.Errorf("got %v", changes)
	}
}
