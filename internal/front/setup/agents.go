package setup

import (
	"errors"
	"strings"

	"stele-context/internal/sys/version"
	"stele-context/internal/tools/call"
)

const (
	agentsFile  = "AGENTS.md"
	beginMarker = "<!-- " + version.Name + ":begin -->"
	endMarker   = "<!-- " + version.Name + ":end -->"
)

// paragraph tells an agent when to use which of the listed tools.
func paragraph(listed []*call.Tool) string {
	lines := []string{beginMarker, "The " + version.Name + " MCP server keeps an index of this project current. Ask it before you grep or read whole files:", ""}
	for _, use := range []struct {
		aim  string
		jobs []call.Job
	}{
		{"Find code by what it does or is called", []call.Job{call.ForFind}},
		{"List every line with an exact word or regex", []call.Job{call.ForGrep}},
		{"Read one definition", []call.Job{call.ForRead}},
		{"See who uses it", []call.Job{call.ForUses, call.ForDependents}},
		{"Before an edit, see what it would break", []call.Job{call.ForImpact}},
		{"Keep what you learned for the next session", []call.Job{call.ForNotes}},
	} {
		if name := call.Recommend(listed, use.jobs...); name != "" {
			lines = append(lines, "- "+use.aim+": `"+name+"`")
		}
	}
	return strings.Join(append(lines, endMarker), "\n")
}

// PlanAgents works out the change to the AGENTS.md of the project at root, given the server's tools.
func PlanAgents(root string, listed []*call.Tool, remove bool) *Change {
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
