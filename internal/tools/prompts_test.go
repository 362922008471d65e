package tools_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"stele-context/internal/tools"
	"stele-context/internal/tools/call"
)

func TestPromptsAndInstructionsNameOnlyListedTools(t *testing.T) {
	named := regexp.MustCompile(`(?:with|:) (\w+)\.`)
	withoutSymbols, _ := tools.ParseGroupRules("", "symbols")
	for _, mode := range call.Modes {
		for _, groups := range []call.GroupRules{{}, withoutSymbols} {
			h := tools.NewHost(call.Options{Project: t.TempDir(), Mode: mode, Groups: groups, Server: true})
			defer h.Close()
			_, advice, _ := strings.Cut(h.Instructions(), "An index of")
			texts := []string{advice}
			for _, p := range call.Prompts() {
				args := map[string]string{}
				for _, a := range p.Arguments {
					args[a.Name] = "zebra"
				}
				text, err := p.Text(args, h.Tools())
				if err != nil || strings.Count(text, `"zebra"`) != len(args) || !strings.Contains(text, "\n1. ") {
					t.Errorf("%s in %s: %q, %v", p.Name, mode, text, err)
				}
				texts = append(texts, text)
			}
			matches := named.FindAllStringSubmatch(strings.Join(texts, "\n"), -1)
			for _, m := range matches {
				if m[1] != "grep" && !slices.Contains(h.Tools(), tools.Lookup(m[1])) {
					t.Errorf("%s names %s, which it does not list", mode, m[1])
				}
			}
			if len(matches) < 3 || len(h.Instructions()) > 800 {
				t.Errorf("%s names %d tools, and advises %q", mode, len(matches), advice)
			}
		}
	}
}

func TestAdviceLeadsToTheToolsForAgents(t *testing.T) {
	for _, mode := range []call.Mode{call.Agent, call.Lite, call.Full} {
		h := tools.NewHost(call.Options{Project: t.TempDir(), Mode: mode, Server: true})
		defer h.Close()
		for _, tool := range h.Tools() {
			if named := strings.Contains(h.Instructions(), ": "+tool.Name+"."); named != (tool.Command != "") {
				t.Errorf("%s: %s is named: %v", mode, tool.Name, named)
			}
		}
		for job := range call.ForUsage {
			if name := call.Recommend(h.Tools(), job); name != "" && tools.Lookup(name).Command == "" {
				t.Errorf("%s advises %s for job %d", mode, name, job)
			}
		}
	}
}

func TestEveryJobHasATool(t *testing.T) {
	for job := range call.ForDashboard + 1 {
		if call.Recommend(tools.All(), job) == "" {
			t.Errorf("no tool is advised for job %d", job)
		}
	}
}
