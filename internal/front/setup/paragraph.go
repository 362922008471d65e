package setup

import (
	"errors"
	"strings"

	"stele-context/internal/sys/version"
	"stele-context/internal/tools/call"
)

const (
	beginMarker = "<!-- " + version.Name + ":begin -->"
	endMarker   = "<!-- " + version.Name + ":end -->"
)

// paragraph names the shell commands, which also reach sub-agents, and then the listed tools for the
// same jobs. With its markers it has six lines.
func paragraph(listed []*call.Tool) string {
	run := func(command string) string { return "`" + version.Name + " " + command + "`" }
	var names []string
	for _, jobs := range [][]call.Job{
		{call.ForLayout}, {call.ForFind}, {call.ForGrep}, {call.ForRead},
		{call.ForUses, call.ForDependents}, {call.ForCallees}, {call.ForImpact}, {call.ForNotes},
	} {
		if name := call.Recommend(listed, jobs...); name != "" {
			names = append(names, "`"+name+"`")
		}
	}
	lines := []string{
		beginMarker,
		"Before you grep or read whole files, ask the code index, which is always current. Start with " + run("overview") +
			"; locate code with " + run(`find "WORDS"`) + " or " + run("grep REGEX") + ".",
		"For a TARGET (`name`, `Type.method` or `path:line`), " + run("read TARGET") + " shows its source, " +
			run("uses TARGET") + " its callers and " + run("trace TARGET") + " its callees.",
		"After an edit, " + run("impact") + " says what broke and which tests to run. " + run("notes") + " has what other agents learned.",
	}
	if names != nil {
		lines = append(lines, "Its MCP server has these tools for the same jobs: "+strings.Join(names, ", ")+".")
	}
	return strings.Join(append(lines, endMarker), "\n")
}

// editParagraph makes block the marked paragraph of text. An empty block removes it.
func editParagraph(text *string, block string) (*string, Action, error) {
	old := orEmpty(text)
	from, to := strings.Index(old, beginMarker), strings.Index(old, endMarker)
	switch {
	case from < 0 && to < 0 && block == "":
		return text, Unchanged, nil
	case from < 0 && to < 0:
		return new(appendBlock(text, block)), Add, nil
	case to < from || strings.Count(old, beginMarker) != 1 || strings.Count(old, endMarker) != 1:
		return nil, Refuse, errors.New("it must have " + beginMarker + " and then " + endMarker + ", once each")
	}
	to += len(endMarker)
	if block == "" {
		if strings.HasPrefix(old[to:], "\r\n") {
			to++
		}
		return cutLines(old, from, to, true), Remove, nil
	}
	if block = strings.ReplaceAll(block, "\n", lineEnd(old)); block == old[from:to] {
		return text, Unchanged, nil
	}
	return new(old[:from] + block + old[to:]), Update, nil
}
