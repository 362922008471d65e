package call

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"stele-context/internal/text/textfile"
)

// A Prompt is a task that a person picks in their client, which tells the model the tools to use.
type Prompt struct {
	Name        string      `json:"name"`
	Description string      `json:"description"`
	Arguments   []PromptArg `json:"arguments"`

	// write returns the task, its steps, and what to report.
	write func(args map[string]string) (task string, steps []step, report string)
}

// A PromptArg is a text that the person supplies.
type PromptArg struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Required    bool   `json:"required"`
}

// A step is an aim, and the jobs that reach it, the best first.
type step struct {
	aim  string
	jobs []Job
	// otherwise is what to do if none is listed. Without it, the step is left out.
	otherwise string
}

var (
	outlining = step{"List the definitions of the main files", []Job{ForOutline}, ""}
	reading   = step{"Read the definitions that matter", []Job{ForRead}, "by opening just their lines"}
)

// Prompts returns Stellaris's five.
func Prompts() []Prompt {
	return []Prompt{
		{"nova_explore", "Explain how this project is laid out.", []PromptArg{{"focus", "A part or subject to concentrate on.", false}}, explorePrompt},
		{"nova_find", "Find where a feature lives and how it works.", []PromptArg{{"feature", "The feature, in words or by name.", true}}, findPrompt},
		{"nova_file", "Explain one file.", []PromptArg{{"file", "Its path.", true}}, filePrompt},
		{"nova_review", "Review the recent changes and what they may break.", []PromptArg{}, reviewPrompt},
		{"nova_usage", "Show token usage and its cost.", []PromptArg{
			{"period", "today (the default), 7d, 30d, 90d or all.", false},
			{"group_by", "model (the default), project, day, cache, anomaly, category, mcp or core_tool.", false},
		}, usagePrompt},
	}
}

func explorePrompt(args map[string]string) (string, []step, string) {
	task := "Explore this project."
	if args["focus"] != "" {
		task = fmt.Sprintf("Explore this project, concentrating on %q.", args["focus"])
	}
	return task, []step{
		{"See the layout", []Job{ForLayout}, "by listing the top folders"},
		{"Find the entry points and the main subjects", []Job{ForFind}, "with grep"},
		outlining, reading,
	}, "Explain the layout, the main modules and how data flows between them."
}

func findPrompt(args map[string]string) (string, []step, string) {
	return fmt.Sprintf("Find how %q is implemented.", args["feature"]), []step{
		{"Locate it", []Job{ForFind}, "with grep"},
		outlining, reading,
		{"See what uses it", []Job{ForUses, ForDependents}, ""},
		{"Follow what it calls", []Job{ForCallees}, ""},
	}, "Say where it lives and how its parts interact."
}

func filePrompt(args map[string]string) (string, []step, string) {
	return fmt.Sprintf("Explain the file %q.", args["file"]), []step{
		{"List its imports, definitions and warnings", []Job{ForOutline}, "by reading it"},
		{"Read its main definitions", []Job{ForRead}, ""},
		{"See what depends on it", []Job{ForDependents, ForImpact}, ""},
	}, "Give its purpose, its dependencies and any warnings."
}

func reviewPrompt(map[string]string) (string, []step, string) {
	return "Review the recent changes.", []step{
		{"List the changed files", nil, "with `git diff HEAD`, or the last commit if that is empty"},
		{"See which definitions they hold", []Job{ForOutline}, ""},
		{"Find the users of each changed definition", []Job{ForUses, ForFind}, "with grep"},
		{"See how far the changes reach", []Job{ForImpact}, ""},
	}, "Report what changed, what may break and which tests to run."
}

func usagePrompt(args map[string]string) (string, []step, string) {
	return fmt.Sprintf("Show my token usage, with period %q and group_by %q.", cmp.Or(args["period"], "today"), cmp.Or(args["group_by"], "model")), []step{
		{"Get the figures", []Job{ForUsage}, "by running `stele-context usage-stats` with --period and --group-by"},
		{"Offer to open the dashboard", []Job{ForDashboard}, "which I can start with `stele-context dashboard`"},
	}, "Show the table, and point out what stands out."
}

// Text returns the prompt's message, which names no tool but those listed.
func (p Prompt) Text(args map[string]string, listed []*Tool) (string, error) {
	given := map[string]string{}
	for name, value := range args {
		if !slices.ContainsFunc(p.Arguments, func(a PromptArg) bool { return a.Name == name }) {
			return "", fmt.Errorf("%s has no argument %q", p.Name, textfile.Clip(name, MaxQuoted))
		}
		given[name] = strings.TrimSpace(value)
	}
	for _, a := range p.Arguments {
		if a.Required && given[a.Name] == "" {
			return "", fmt.Errorf("%s needs the argument %q", p.Name, a.Name)
		}
	}
	task, steps, report := p.write(given)
	lines := []string{task}
	for _, s := range steps {
		how := s.otherwise
		if name := Recommend(listed, s.jobs...); name != "" {
			how = "with " + name
		}
		if how != "" {
			lines = append(lines, fmt.Sprintf("%d. %s, %s.", len(lines), s.aim, how))
		}
	}
	return strings.Join(append(lines, report), "\n"), nil
}
