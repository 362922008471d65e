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

func TestAPackageNamedSamplesIsTheProjectsOwnCode(t *testing.T) {
	p := tooltest.New(t, map[string]string{
		"src/main/java/org/samples/kiln/Oven.java": "package org.samples.kiln;\n\npublic class Oven {}\n",
		"samples/src/main/java/Toy.java":           "public class Toy {}\n",
		"README.md":                                "# Kiln\n\n- One\n  - a nested item that is long enough to pass for a sentence of prose.\n",
	})
	omits(t, says(t, p, "code_overview", "", "Oven", "Tests and examples: samples/ 1"), "nested item")
}
