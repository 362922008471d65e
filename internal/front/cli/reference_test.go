package cli

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"stele-context/internal/tools"
	"stele-context/internal/tools/call"
)

var update = flag.Bool("update", false, "rewrite docs/reference/tools.md from the tool table")

const (
	referencePath = "../../../docs/reference/tools.md"
	regenerate    = "go test ./internal/front/cli -run TestTheToolReferenceIsCurrent -update"
)

func TestTheToolReferenceIsCurrent(t *testing.T) {
	want := toolReference()
	if *update {
		if err := os.WriteFile(referencePath, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(referencePath); err != nil || string(got) != want {
		t.Errorf("docs/reference/tools.md is missing or out of date. To regenerate it, run: %s", regenerate)
	}
}

func toolReference() string {
	var b strings.Builder
	fmt.Fprintf(&b, "# Tools\n\nThis page is generated from the tool table by\n`%s`.\n\n", regenerate)
	b.WriteString("Each tool names the [MCP modes](servers.md#modes) that list it. Every tool also takes `project`, a folder of the\n" +
		"project to ask about. The examples are [commands](cli.md), where `top_k` is spelt `--top-k`.\n\n" +
		"| Group | Tools |\n|---|---|\n")
	groups := groupsOf(tools.All(), func(t *call.Tool) string { return t.Group })
	for _, group := range groups {
		var links []string
		for _, t := range group {
			links = append(links, fmt.Sprintf("[%s](#%[1]s)", t.Name))
		}
		fmt.Fprintf(&b, "| %s | %s |\n", group[0].Group, strings.Join(links, ", "))
	}
	for _, group := range groups {
		fmt.Fprintf(&b, "\n## Group: %s\n", group[0].Group)
		for _, t := range group {
			writeTool(&b, t)
		}
	}
	return b.String()
}

// resultNotes explain values that would mislead. They are kept out of the descriptions, which every tool list pays for.
var resultNotes = map[string]string{
	"query": "A row's `source` is `symbol_graph` if it defines a name in the query, and `text_match` if it holds the query's exact text.\n" +
		"`semantic_search` means only that it was ranked by the query's words; it does not mean that a model ran.\n" +
		"`applied_defaults.search_mode` is `hybrid` when vectors took part, and `keyword` when none did.",
}

func writeTool(b *strings.Builder, t *call.Tool) {
	var modes []string
	for _, mode := range call.Modes {
		if mode.Lists(t) {
			modes = append(modes, string(mode))
		}
	}
	fmt.Fprintf(b, "\n### %s\n\n%s Modes: %s.\n\n", t.Name, markdownText(t.Description), strings.Join(modes, ", "))
	fmt.Fprintf(b, "    stele-context %s\n", t.Example)
	args := slices.DeleteFunc(t.Args(), func(arg call.Arg) bool { return arg.Name == "project" })
	if len(args) > 0 {
		b.WriteString("\n| Argument | Type | Default | Meaning |\n|---|---|---|---|\n")
	}
	for _, arg := range args {
		fmt.Fprintf(b, "| `%s` | %s | %s | %s |\n", arg.Name, typeCell(arg), defaultCell(arg), markdownText(arg.Help))
	}
	if note := resultNotes[t.Name]; note != "" {
		fmt.Fprintf(b, "\n%s\n", note)
	}
}

func typeCell(arg call.Arg) string {
	switch {
	case len(arg.Enum) > 0:
		return "`" + strings.Join(arg.Enum, "`, `") + "`"
	case arg.Items != "":
		return "array of " + arg.Items + "s"
	}
	return arg.Type
}

func defaultCell(arg call.Arg) string {
	var parts []string
	if arg.Default != "" {
		parts = append(parts, "`"+arg.Default+"`")
	} else if arg.Required {
		parts = append(parts, "required")
	}
	if arg.CLIDefault != arg.Default {
		parts = append(parts, "`"+arg.CLIDefault+"` as a command")
	}
	return strings.Join(parts, "; ")
}

// markdownText keeps words such as *.egg-info and __pycache__ from turning into markup.
func markdownText(text string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "__", `\_\_`, "|", `\|`, "<", `\<`, "[", `\[`).Replace(text)
}
