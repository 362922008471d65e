package setup

import (
	"os"
	"path/filepath"
	"slices"

	"stele-context/internal/tools/call"
)

const agentsFile = call.AgentsFileName

// instructionFiles are where a client looks for its user's standing instructions.
type instructionFiles struct {
	own string
	// override is read instead of own, unless it is empty.
	override string
	// fallbacks are read while own is missing, so creating own could hide them.
	fallbacks []string
}

// instructionFiles returns the client's instruction files in the project at root, or the user's if
// root is empty. The one that it reads now is first.
func (c Client) instructionFiles(root string) (files []file) {
	in := c.userInstructions
	if root != "" {
		in = c.projectInstructions
	}
	if in.own == "" {
		return nil
	}
	for _, name := range append([]string{in.own}, in.fallbacks...) {
		if f := (file{root, filepath.FromSlash(name)}); exists(f.path()) {
			files = append(files, f)
		}
	}
	if files == nil {
		files = []file{{root, in.own}}
	}
	if override := (file{root, in.override}); in.override != "" {
		if info, err := os.Stat(override.path()); err == nil && info.Size() > 0 {
			files = slices.Insert(files, 0, override)
		}
	}
	return files
}

// PlanAgents works out the change to the AGENTS.md of the project at root, given the server's tools.
func PlanAgents(root string, listed []*call.Tool, remove bool) *Change {
	if remove {
		return planParagraph(file{root, agentsFile}, "")
	}
	return planParagraph(file{root, agentsFile}, paragraph(listed))
}

// PlanInstructions puts the paragraph into the instruction file that the client reads.
// It returns nil if no such file is known.
func (c Client) PlanInstructions(root string, listed []*call.Tool) *Change {
	files := c.instructionFiles(root)
	if files == nil {
		return nil
	}
	return planParagraph(files[0], paragraph(listed))
}

// PlanInstructionsRemoval takes the paragraph out of the instruction files of some clients,
// except a file that is read by another client that has the server.
func (m Machine) PlanInstructionsRemoval(leaving []Client, root string) (changes []*Change) {
	inUse := map[file]bool{}
	for _, c := range m.Clients() {
		leaves := slices.ContainsFunc(leaving, func(other Client) bool { return other.Name == c.Name })
		if files := c.instructionFiles(root); !leaves && files != nil && c.hasEntry(root) {
			inUse[files[0]] = true
		}
	}
	for _, c := range leaving {
		for _, f := range c.instructionFiles(root) {
			// A file that cannot be read was never given the paragraph.
			if _, err := f.read(); err != nil || inUse[f] {
				continue
			}
			if change := planParagraph(f, ""); change.Action != Unchanged {
				changes = append(changes, change)
			}
		}
	}
	return changes
}

func (c Client) hasEntry(root string) bool {
	return c.Plan(Request{Root: root, Remove: true}).Action == Remove
}

// planParagraph makes block the marked paragraph of a file. An empty block removes it.
func planParagraph(f file, block string) *Change {
	change := &Change{Title: "Instructions", Text: block}
	return change.plan(f, func(text *string) (edited *string, err error) {
		edited, change.Action, err = editParagraph(text, block)
		return edited, err
	})
}
