package speed

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"stele-context/bench/harness"
)

// We aim to be this many times faster than Stele.
const steleColdTarget, steleTarget = 100, 15

// A steleCommand is a command line that both programs take.
type steleCommand struct {
	name string
	args []string
	// answer matches the output of either program, but neither an empty result nor an echo of args.
	answer string
}

// steleCommands lists what follows a cold index. Detect comes before history, which shows its runs.
func steleCommands(symbol, file, query string) []steleCommand {
	const (
		someRow       = `"document_path": ?"[^"]`
		someUnchanged = `Unchanged \([1-9]|"unchanged": ?\["`
	)
	quoted := regexp.QuoteMeta(file)
	return []steleCommand{
		{"`--version`", []string{"--version"}, `stele-context \S*\d`},
		{"`--help`", []string{"--help"}, `find-references`},
		{"warm index", []string{"index", "."}, quoted + `(: |","reason":")Unchanged|"unchanged_count":[1-9]`},
		{"`detect`", []string{"detect"}, someUnchanged},
		{"`stats`", []string{"stats"}, `(Documents: |"document_count":)[1-9]`},
		{"`doctor`", []string{"doctor"}, `"document_count": ?[1-9]`},
		{"`map`", []string{"map", "--json"}, `"path": ?"` + quoted},
		{"`project-brief`", []string{"project-brief"}, `"largest_files_by_tokens": ?\[\s*\{`},
		{"`search`, keyword", []string{"search", query, "--search-mode", "keyword", "--json"}, someRow},
		{"`search`, hybrid", []string{"search", query, "--search-mode", "hybrid", "--json"}, someRow},
		{"`search-text`", []string{"search-text", symbol, "--json"}, `"match_count": ?[1-9]`},
		{"`agent-grep`", []string{"agent-grep", symbol, "--json"}, `"shown_matches": ?[1-9]`},
		{"`query`", []string{"query", query}, someRow},
		{"`find-definition`", []string{"find-definition", symbol}, `"document_path": ?"` + quoted},
		{"`find-references`", []string{"find-references", symbol}, `"references": ?\[\s*\{`},
		{"`impact-radius`", []string{"impact-radius", "--symbol", symbol}, `"affected_files": ?[1-9]`},
		{"`coupling`", []string{"coupling", file}, `"total_coupled": ?[1-9]`},
		{"`enrichment-plan`", []string{"enrichment-plan"}, `"candidates": ?\[\s*\{`},
		{"`history`", []string{"history", "--json"}, `"timestamp": ?[1-9]`},
	}
}

// isIn reports whether a program's help names the command.
func (c steleCommand) isIn(help string) bool {
	words := strings.FieldsFunc(help, func(r rune) bool { return strings.ContainsRune("{}[], \r\n", r) })
	return slices.Contains(words, c.args[0])
}

// time runs the command with the sandbox's program, which must answer.
func (c steleCommand) time(s *harness.Sandbox) (time.Duration, error) {
	printed, err := harness.Run(s.Command(s.Binary, c.args...))
	if err == nil && !regexp.MustCompile(c.answer).MatchString(printed.Stdout) {
		err = fmt.Errorf("nothing matches %s in %.500s", c.answer, printed.Stdout)
	}
	return printed.Elapsed, err
}
