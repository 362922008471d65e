package setup

import (
	"errors"
	"slices"
	"strings"

	"stele-context/internal/sys/version"
)

const (
	agentsFile  = "AGENTS.md"
	beginMarker = "<!-- " + version.Name + ":begin -->"
	endMarker   = "<!-- " + version.Name + ":end -->"
)

// paragraph tells an agent when to use which of the listed tools.
func paragraph(listed []string) string {
	lines := []string{beginMarker, "The " + version.Name + " MCP server keeps an index of this project current. Ask it before you grep or read whole files:", ""}
	// After each aim come the tools that serve it, best first.
	for _, use := range [][]string{
		{"Find code by what it does or is called", "code_search", "search_code", "search"},
		{"List every line with an exact word or regex", "agent_grep"},
		{"Read one definition", "get_symbol"},
		{"See who uses it", "find_references", "get_dependents"},
		{"Before an edit, see what it would break", "impact_radius", "get_blast_radius"},
		{"Keep what you learned for the next session", "annotations"},
	} {
		if i := slices.IndexFunc(use[1:], func(tool string) bool { return slices.Contains(listed, tool) }); i >= 0 {
			lines = append(lines, "- "+use[0]+": `"+use[1+i]+"`")
		}
	}
	return strings.Join(append(lines, endMarker), "\n")
}

// PlanAgents works out the change to the AGENTS.md of the project at root, given the server's tools.
func PlanAgents(root string, listed []string, remove bool) *Change {
	change := &Change{Title: agentsFile}
	if !remove {
		change.Text = paragraph(listed)
	}
	return change.plan(file{root, agentsFile}, func(text *string) (edited *string, err error) {
		edited, change.Action, err = editParagraph(text, change.Text)
		return edited, err
	})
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
