package agent_test

import (
	"fmt"
	"strings"
	"testing"

	"stele-context/internal/tools/tooltest"
)

// says returns a tool's text, which must hold some parts.
func says(t *testing.T, p *tooltest.Project, tool, members string, parts ...string) string {
	t.Helper()
	text := strings.Join(p.Ask(tool, members).Blocks(), "\n")
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%s %s lacks %q:\n%s", tool, members, part, text)
		}
	}
	return text
}

func TestAnOverviewSaysWhatAProjectIs(t *testing.T) {
	p := tooltest.New(t, map[string]string{
		"README.md":        "\ufeff# Kiln\r\n\r\n[![ci](a.svg)](b)\r\n\r\nVersion two came out today, so please upgrade.\r\n\r\nKiln is a [scheduler](x) for pottery ovens.\r\n",
		"go.mod":           "module kiln\n",
		"cmd/kiln/main.go": "package main\n\nfunc main() {}\n",
		"oven/oven.go":     "package oven\n\ntype Oven struct{}\n",
		"dist/app.js":      "function builtThing() {}\n",
	})
	p.Ask("code_notes", `"add":"Fire only at night."`)
	text := says(t, p, "code_overview", "", "\nKiln is a scheduler for pottery ovens.\n", "Oven", "Entry points: cmd/kiln/main.go:3", "go test ./...", "Fire only at night.")
	if strings.Contains(text, "builtThing") {
		t.Errorf("build output is shown as the project's own:\n%s", text)
	}
	if text := says(t, p, "code_overview", `"path":"oven"`, "oven/: 1 file"); strings.Contains(text, "main.go") {
		t.Errorf("a folder's overview leaves the folder:\n%s", text)
	}
}

func TestAnOverviewStaysSmall(t *testing.T) {
	files := map[string]string{"README.md": strings.Repeat("It goes on and on. ", 500)}
	for i := range 60 {
		long := fmt.Sprint(strings.Repeat("Long", 20), i)
		files[long+"/main.go"] = "package main\n\ntype " + long + " struct{}\n\nfunc main() {}\n"
		files[long+"/main_test.go"] = "package main\n"
	}
	p := tooltest.New(t, files)
	for range 5 {
		p.Ask("code_notes", `"add":"`+strings.Repeat("word ", 200)+`"`)
	}
	if text := says(t, p, "code_overview", "", "smaller"); len(text) > 2500 {
		t.Errorf("the overview has %d bytes", len(text))
	}
}

func TestImpactGivesTheCommandThatRunsTheTests(t *testing.T) {
	for want, files := range map[string]map[string]string{
		`go test ./a -run '^(TestFire)$'`: {
			"go.mod": "module m\n", "a/a.go": "package a\n\nfunc fire() {}\n", "a/a_test.go": "package a\n\nfunc TestFire(t *testing.T) { fire() }\n",
		},
		`(cd 'my app' && pytest 'tests/test_$(x).py')`: {
			"my app/pyproject.toml": "", "my app/oven.py": "def fire():\n    pass\n", "my app/tests/test_$(x).py": "from oven import fire\n\ndef test_it():\n    fire()\n",
		},
		`(cd web && npx vitest run a.test.ts)`: {
			"package.json": `{"devDependencies":{"vitest":"1"}}`, "web/package.json": "{}",
			"web/a.ts": "export function fire() {}\n", "web/a.test.ts": "import { fire } from './a'\ntest('it', () => fire())\n",
		},
		`(cd lib && ../gradlew test --tests OvenTest)`: {
			"gradlew": "", "lib/build.gradle": "", "lib/src/main/java/Oven.java": "class Oven { static void fire() {} }\n",
			"lib/src/test/java/OvenTest.java": "class OvenTest { @Test void it() { Oven.fire(); } }\n",
		},
		`Tests: test_a.py`: {"a.py": "def fire():\n    pass\n", "test_a.py": "from a import fire\n\ndef test_it():\n    fire()\n"},
	} {
		says(t, tooltest.New(t, files), "code_impact", `"target":"fire"`, want)
	}
}
