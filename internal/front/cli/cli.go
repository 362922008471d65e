// Package cli turns a command line into a call of a tool, and the reply into JSON for a program or
// text for a person. Commands and flags derive from the declarations in package tools.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"stele-context/internal/front/web"
	"stele-context/internal/sys/version"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
)

// The exit codes.
const (
	exitOK     = 0
	exitFailed = 1
	exitUsage  = 2
)

// An invocation is one run of the program.
type invocation struct {
	commandLine
	stdin          io.Reader
	stdout, stderr io.Writer
	// screen describes stdout.
	screen     render.Screen
	dashboards web.Launcher
}

// Run runs the command line argv, which starts with the program's name, and returns the exit code.
func Run(ctx context.Context, argv []string, stdin io.Reader, stdout, stderr io.Writer) int {
	words := argv[1:]
	if namedAsServer(argv[0]) {
		words = append([]string{serveName}, words...)
	}
	line, err := parse(words)
	in := &invocation{commandLine: line, stdin: stdin, stdout: stdout, stderr: stderr, screen: screenOf(stdout)}
	defer in.dashboards.Close()
	switch {
	case in.isOn("version"):
		err = in.write(fmt.Appendf(nil, "%s %s\n", version.Name, version.Version))
	case in.isOn("help") && in.command != nil:
		err = in.explain(in.command)
	case err != nil:
	case in.command == nil:
		err = in.explain(nil)
	default:
		if err = in.placeWords(); err == nil {
			err = in.command.run(ctx, in)
		}
	}
	if err != nil {
		return in.fail(err)
	}
	return exitOK
}

func namedAsServer(program string) bool {
	return strings.TrimSuffix(strings.ToLower(filepath.Base(program)), ".exe") == version.Name+"-mcp"
}

// wantsText reports whether a person will read the output.
func (in *invocation) wantsText() bool {
	return !in.isOn("json") && (in.isOn("human") || in.screen.Terminal || in.command != nil && in.command.forAgent)
}

func (in *invocation) hostOptions() call.Options {
	return call.Options{Project: in.value("project"), StorageDir: in.value("storage_dir"), Launch: in.dashboards.Launch}
}

// errOutput marks a failure that cannot be reported on stdout.
var errOutput = errors.New("cannot write the output")

// write sends text to stdout. A reader that has seen enough and left is no failure.
func (in *invocation) write(text []byte) error {
	if _, err := in.stdout.Write(text); err != nil && !errors.Is(err, errClosedPipe) {
		return fmt.Errorf("%w: %w", errOutput, err)
	}
	return nil
}

// fail reports err and returns the exit code that goes with it.
func (in *invocation) fail(err error) int {
	if in.name == hookName {
		return in.excuseHook(err)
	}
	if errors.Is(err, errCheckFailed) {
		return exitFailed
	}
	failure := call.AsError(err)
	// A server's stdout carries the protocol and nothing else.
	asText := in.wantsText() || in.name == serveName || errors.Is(err, errOutput)
	if asText || in.write(failureEnvelope(in.name, failure)) != nil {
		p := &render.Printer{Screen: screenOf(in.stderr), Flags: in.flagNames()}
		printFailure(p, failure)
		_, _ = in.stderr.Write(p.Out) // There is nowhere left to complain.
	}
	if failure.Kind == call.BadArguments {
		return exitUsage
	}
	return exitFailed
}
