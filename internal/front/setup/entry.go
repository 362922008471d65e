package setup

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"stele-context/internal/sys/version"
)

const (
	serveCommand = "serve-mcp"
	modeFlag     = "--mcp-mode"
	modeVariable = "STELE_MCP_MODE"
)

// An entry is the server's place in a client's file.
type entry struct {
	// line is the program and then its arguments. It is empty for a server that is reached by URL.
	line     []string
	disabled bool
	// envMode is the mode that the entry sets in the server's environment.
	envMode string
	// variables are those that the entry sets or forwards.
	variables []string
}

// A format is one client's way to list servers. A nil text is a file that does not exist.
type format interface {
	// read returns nil if the text has no entry.
	read(text string) (*entry, error)
	// add gives the text, which has no entry, one with that command line.
	add(text *string, line []string) (string, error)
	// update changes the command line of an entry from old, and nothing else about it.
	update(text string, old, line []string) (string, error)
	// forward has the entry pass on those variables of the client's environment.
	forward(text string, names []string) (string, error)
	remove(text string) (*string, error)
}

var errNoCommand = errors.New("its entry " + version.Name + " starts no program; rename or delete that entry")

// commandLine returns what the client should run, keeping the user's arguments from the old line.
func (c Client) commandLine(old []string, program, mode string) []string {
	args := keptArgs(old)
	if len(c.args) > 0 && flagIndex(args, c.args[0]) < 0 {
		args = append(args, c.args...)
	}
	switch i := flagIndex(args, modeFlag); {
	case mode == "":
	case i < 0:
		args = append(args, modeFlag, mode)
	case args[i] == modeFlag:
		args = slices.Replace(args, i+1, min(i+2, len(args)), mode)
	default:
		args[i] = modeFlag + "=" + mode
	}
	return append([]string{program}, args...)
}

// keptArgs returns serve-mcp and the arguments that were meant for the server. Those of a launcher,
// as in `python -m stele_context.mcp_stdio`, mean nothing to this program.
func keptArgs(old []string) []string {
	serve := slices.Index(old, serveCommand)
	switch {
	case serve > 0 && (strings.HasPrefix(programName(old[0]), version.Name) || strings.HasPrefix(old[1], "--project")):
		return slices.Clone(old[1:])
	case serve > 0:
		return slices.Clone(old[serve:])
	case len(old) > 0 && strings.HasPrefix(programName(old[0]), version.Name):
		return append([]string{serveCommand}, old[1:]...)
	}
	return []string{serveCommand}
}

func programName(program string) string {
	return strings.TrimSuffix(strings.ToLower(path.Base(strings.ReplaceAll(program, `\`, "/"))), ".exe")
}

func flagIndex(args []string, flag string) int {
	return slices.IndexFunc(args, func(arg string) bool { return arg == flag || strings.HasPrefix(arg, flag+"=") })
}

// flagValue returns what args set the flag to, or "".
func flagValue(args []string, flag string) string {
	i := flagIndex(args, flag)
	switch {
	case i >= 0 && args[i] != flag:
		return strings.TrimPrefix(args[i], flag+"=")
	case i >= 0 && i+1 < len(args):
		return args[i+1]
	}
	return ""
}

// Program returns the absolute path of the running program, and whether its name on PATH leads to it.
// The path on PATH is preferred, as a package manager's link outlasts the versioned file behind it.
func (m Machine) Program() (program string, onPath bool, err error) {
	if program, err = os.Executable(); err != nil {
		return "", false, err
	}
	if found, err := m.LookPath(version.Name); err == nil && filepath.IsAbs(found) && sameFile(found, program) {
		return found, true, nil
	}
	return program, false, nil
}

func sameFile(a, b string) bool {
	first, err1 := os.Stat(a)
	second, err2 := os.Stat(b)
	return err1 == nil && err2 == nil && os.SameFile(first, second)
}
