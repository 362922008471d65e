package tools_test

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"testing"

	"stele-context/internal/tools"
	"stele-context/internal/tools/call"
)

func TestEveryToolOfSteleIsListedWithItsArguments(t *testing.T) {
	table, err := os.ReadFile("testdata/stele_tools.txt")
	if err != nil {
		t.Fatal(err)
	}
	count := 0
	for line := range strings.Lines(string(table)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		count++
		words := strings.Fields(line)
		tool := tools.Lookup(words[0])
		if tool == nil {
			t.Errorf("%s is missing", words[0])
			continue
		}
		if string(tool.Mode) != words[1] || tool.Group != words[2] {
			t.Errorf("%s is in %s and %s, want %s", tool.Name, tool.Mode, tool.Group, words[1:3])
		}
		ours := map[string]call.Arg{}
		for _, arg := range tool.Args() {
			ours[arg.Name] = arg
		}
		for _, word := range words[3:] {
			word, required := strings.CutSuffix(word, "*")
			name, kind, _ := strings.Cut(word, ":")
			if arg := ours[name]; arg.Type != cmp.Or(kind, "string") || arg.Required != required {
				t.Errorf("%s: %s has type %q and required %v, want %s and %v", tool.Name, name, arg.Type, arg.Required, cmp.Or(kind, "string"), required)
			}
			delete(ours, name)
		}
		for name, arg := range ours {
			if arg.Required {
				t.Errorf("%s requires %s, which Stele's callers do not send", tool.Name, name)
			}
		}
	}
	if count != 61 {
		t.Errorf("the table has %d tools", count)
	}
}

func TestEveryToolIsInAKnownGroup(t *testing.T) {
	for _, tool := range tools.All() {
		if !slices.Contains(call.GroupNames, tool.Group) {
			t.Errorf("%s is in the group %q", tool.Name, tool.Group)
		}
	}
}
