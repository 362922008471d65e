package setup

import (
	"errors"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"stele-context/internal/sys/version"
	"stele-context/internal/text/textfile"
)

// A Status is the outcome of a check.
type Status string

// The statuses. A Note is about something that may be as the user wants it.
const (
	OK      Status = "ok"
	Note    Status = "note"
	Problem Status = "problem"
)

// maxShownProgram bounds what a check repeats of a file.
const maxShownProgram = 300

// A Check is one link of the chain from a client to the index.
type Check struct {
	Name   string `json:"name"`
	Title  string `json:"-"`
	Status Status `json:"status"`
	Detail string `json:"detail"`
	Fix    string `json:"fix,omitempty"`
}

// CheckClients examines the user's files of the installed clients, and all clients' files in the
// project at root, if there is one. It runs nothing that they name.
func (m Machine) CheckClients(root, program string) (checks []Check) {
	for _, c := range m.Clients() {
		before, installed := len(checks), m.Installed(c)
		if installed {
			checks = append(checks, m.checkFile(c, "", program)...)
		}
		if usual, ok := c.Shadowed(); ok && len(checks) == before && m.checkFile(usual, "", program) != nil {
			checks = append(checks, Check{c.Name, c.Title, Problem, c.Caveat(""), "Run " + c.setupCommand("") + "."})
		}
		if root != "" {
			checks = append(checks, m.checkFile(c, root, program)...)
		}
		if installed && len(checks) == before {
			checks = append(checks, Check{c.Name, c.Title, Note, "installed, but not set up", "Run " + c.setupCommand("") + "."})
		}
	}
	if len(checks) == 0 {
		return []Check{{"clients", "Clients", Note, "none found", "`" + version.Name + " setup` prints the entry to paste into one."}}
	}
	return checks
}

func (c Client) setupCommand(root string) string {
	command := version.Name + " setup --client " + c.Name
	if root != "" {
		command += " --scope project"
	}
	return "`" + command + "`"
}

// checkFile returns one check, or none if the file has no entry.
func (m Machine) checkFile(c Client, root, program string) []Check {
	f, ok := c.file(root)
	if !ok || !exists(f.path()) {
		return nil
	}
	found := func(status Status, detail, fix string) []Check {
		// What a client that is not here would make of a project's file is no problem of this user's.
		if status == Problem && !m.Installed(c) {
			status = Note
		}
		return []Check{{c.Name, c.Title, status, f.path() + detail, fix}}
	}
	var e *entry
	text, err := f.read()
	if err == nil {
		e, err = c.format.read(orEmpty(text))
	}
	switch {
	case err != nil:
		return found(Problem, ": "+err.Error(), "Mend the file, then run "+c.setupCommand(root)+".")
	case e == nil:
		return nil
	case e.disabled:
		return found(Note, " has the server turned off", "Turn it on in "+c.Title+".")
	case len(e.line) == 0:
		return found(Note, " starts no program, so the server's address was not tried", "")
	}
	named, again := e.line[0], "Run "+c.setupCommand(root)+"."
	runs := " runs " + textfile.Clip(named, maxShownProgram)
	resolved, err := m.resolveProgram(named, root)
	lost := m.lostVariables(c, e)
	switch {
	case len(lost) > 0:
		return found(Problem, " does not forward "+strings.Join(lost, ", ")+" to the server", again)
	case errors.Is(err, errUnknowable):
		return found(Note, runs+", which was not looked for", "")
	case err != nil && root != "" && named == version.Name:
		return found(Problem, runs+", which is not on PATH", "Add "+filepath.Dir(program)+" to PATH.")
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, exec.ErrNotFound):
		return found(Problem, runs+", which is missing", again)
	case err != nil:
		return found(Problem, runs+", which cannot be run", again)
	case !sameFile(resolved, program) && root != "" && named == version.Name:
		return found(Problem, " runs "+resolved+", which is not this program", "Put "+filepath.Dir(program)+" first on PATH.")
	case !sameFile(resolved, program):
		return found(Problem, runs+", which is not this program", again)
	case !slices.Contains(e.line, serveCommand) && programName(named) != version.Name+"-mcp":
		return found(Problem, runs+" without "+serveCommand, again)
	case len(c.args) > 0 && flagIndex(e.line, c.args[0]) < 0:
		return found(Note, " does not tell the server its project", again)
	case root != "" && m.Installed(c) && c.Caveat(root) != "":
		return found(Note, ": "+c.Caveat(root), "")
	}
	return found(OK, "", "")
}

var errUnknowable = errors.New("only the client can find the program")

// resolveProgram finds the file that a client would run. It leaves alone a name with variables,
// and a network path, at which even a look would contact a host of the file's choosing.
func (m Machine) resolveProgram(named, root string) (string, error) {
	slashed := strings.ReplaceAll(named, `\`, "/")
	switch {
	case strings.Contains(named, "${") || strings.HasPrefix(slashed, "//") || strings.HasPrefix(slashed, "/??/"):
		return "", errUnknowable
	case strings.Contains(slashed, "/") && !filepath.IsAbs(named):
		named = filepath.Join(root, named)
	}
	return m.LookPath(named)
}
