package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"stele-context/internal/sys/version"
	"stele-context/internal/tools"
)

// maxTermColumns is the widest term of a list that keeps its explanation on the same line.
const maxTermColumns = 30

func helpCommand() *command {
	return &command{
		name:        "help",
		group:       ownGroup,
		description: "List the commands, or explain one.",
		example:     "help search",
		args: fixedArgs(
			tools.Arg{Name: "command", Type: "string", Positional: true, Help: "The command to explain."},
			tools.Arg{Name: "all", Type: "boolean", Help: "Say what each command does."},
		),
		run: func(_ context.Context, in *invocation) error {
			if in.value("command") == "" {
				return in.explain(nil)
			}
			c, err := findCommand(in.value("command"))
			if err != nil {
				return err
			}
			return in.explain(c)
		},
	}
}

// explain prints the help of a command, or of the program if c is nil.
func (in *invocation) explain(c *command) error {
	p := &printer{screen: in.screen}
	if c == nil {
		p.programHelp(in.isOn("all"))
	} else {
		p.commandHelp(c)
	}
	return in.write(p.out)
}

// firstCommands are the few that a newcomer needs.
var firstCommands = []string{"setup", "code-search", "doctor", "dashboard", serveName}

// groupTitles replace the names of groups that say little as a heading.
var groupTitles = map[string]string{"core": "Project", "kv": "Sessions", "usage": "Token usage"}

// programHelp only names most commands, unless all asks for a sentence on each.
func (p *printer) programHelp(all bool) {
	p.wrap(plain, version.Name+" finds code in the project around you. It builds its index on first use and keeps it current.")
	p.heading("Usage")
	p.line(plain, "  "+version.Name+" COMMAND [ARGUMENTS] [flags]")
	p.line(plain, "  "+version.Name+" code-search where is the config parsed")

	first := slices.DeleteFunc(commands(), func(c *command) bool { return !slices.Contains(firstCommands, c.name) })
	slices.SortFunc(first, func(a, b *command) int {
		return slices.Index(firstCommands, a.name) - slices.Index(firstCommands, b.name)
	})
	p.section("Start here", commandEntries(first))

	var overview []entry
	for _, group := range groupsOf(commands(), func(c *command) string { return c.group }) {
		name := group[0].group
		title := cmp.Or(groupTitles[name], strings.ToUpper(name[:1])+name[1:])
		if all {
			p.section(title, commandEntries(group))
			continue
		}
		var names []string
		for _, c := range group {
			names = append(names, c.name)
		}
		overview = append(overview, entry{title, strings.Join(names, ", ")})
	}
	p.section("All commands", overview)
	p.section("Flags of every command", flagEntries(globalFlags))
	p.gap()
	p.wrap(plain, "`"+version.Name+" help COMMAND` shows a command's flags and an example.")
	if !all {
		p.wrap(plain, "`"+version.Name+" help --all` says what each command does.")
	}
}

// groupsOf sorts items into groups, in the order in which each group first appears.
func groupsOf[T any](items []T, groupOf func(T) string) (groups [][]T) {
	for _, item := range items {
		i := slices.IndexFunc(groups, func(group []T) bool { return groupOf(group[0]) == groupOf(item) })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

func commandEntries(commands []*command) []entry {
	var entries []entry
	for _, c := range commands {
		entries = append(entries, entry{c.name, firstSentence(c.description)})
	}
	return entries
}

func firstSentence(text string) string {
	sentence, _, _ := strings.Cut(text, ". ")
	return strings.TrimSuffix(sentence, ".") + "."
}

func (p *printer) commandHelp(c *command) {
	p.wrap(plain, c.description)
	p.heading("Usage")
	p.line(plain, "  "+usage(c))
	p.heading("Example")
	p.line(plain, "  "+version.Name+" "+c.example)

	var positional []entry
	var flags []tools.Arg
	for _, arg := range c.args() {
		if arg.Positional {
			positional = append(positional, entry{placeholder(arg), meaning(arg)})
		} else {
			flags = append(flags, arg)
		}
	}
	p.section("Arguments", positional)
	p.section("Flags", flagEntries(flags))
	p.section("Flags of every command", flagEntries(globalFlags))
}

func usage(c *command) string {
	words := []string{version.Name, c.name}
	for _, arg := range c.args() {
		switch {
		case arg.Positional && mayBeLeftOut(arg):
			words = append(words, "["+placeholder(arg)+"]")
		case arg.Positional:
			words = append(words, placeholder(arg))
		}
	}
	return strings.Join(append(words, "[flags]"), " ")
}

func placeholder(arg tools.Arg) string {
	if arg.Type == "array" {
		return strings.ToUpper(arg.Name) + "..."
	}
	return strings.ToUpper(arg.Name)
}

// An entry is a term and its explanation.
type entry struct{ term, text string }

func flagEntries(args []tools.Arg) []entry {
	var entries []entry
	for _, arg := range args {
		var spellings []string
		for _, name := range namesOf(arg) {
			if arg.CLIDefault == "true" && len(name) > 1 {
				name = "[no-]" + name
			}
			spellings = append(spellings, flagSpelling(name))
		}
		entries = append(entries, entry{strings.TrimSpace(strings.Join(spellings, ", ") + " " + valueName(arg)), meaning(arg)})
	}
	return entries
}

// valueName is what stands for a flag's value.
func valueName(arg tools.Arg) string {
	name := map[string]string{"integer": "N", "number": "N", "object": "JSON", "string": "TEXT"}[cmp.Or(arg.Items, arg.Type)]
	switch {
	case len(arg.Enum) > 0:
		name = "NAME"
	case isPath(arg):
		name = "PATH"
	case isFolder(arg):
		name = "DIR"
	}
	if arg.Type == "array" {
		name += "..."
	}
	return name
}

func isFolder(arg tools.Arg) bool { return arg.Name == "project" || arg.Name == "storage_dir" }

func meaning(arg tools.Arg) string {
	text := arg.Help
	if len(arg.Enum) > 0 {
		text += " One of " + strings.Join(arg.Enum, ", ") + "."
	}
	if arg.CLIDefault != "" && arg.CLIDefault != "false" {
		text += " (default " + arg.CLIDefault + ")"
	}
	return text
}

func (p *printer) heading(title string) {
	p.gap()
	p.line(bold, title)
}

func (p *printer) section(title string, entries []entry) {
	if len(entries) == 0 {
		return
	}
	width := 0
	for _, e := range entries {
		if len(e.term) <= maxTermColumns {
			width = max(width, len(e.term))
		}
	}
	p.heading(title)
	p.entries(entries, width)
}

func (p *printer) entries(entries []entry, width int) {
	for _, e := range entries {
		p.put(plain, "  ")
		p.put(nameStyle, e.term)
		if len(e.term) > width {
			p.newline()
		}
		p.padTo(width + 4)
		p.wrap(plain, e.text)
	}
}
