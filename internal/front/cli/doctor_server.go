package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"stele-context/internal/front/setup"
	"stele-context/internal/sys/version"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/render"
)

const (
	// handshakeLimit is what older versions of Codex allow a server for its start.
	handshakeLimit = 10 * time.Second
	maxShownStderr = 300

	handshake = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"doctor","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/list"}
`
)

// checkServer starts this program, and never one that a file names, as a client would.
func (in *invocation) checkServer(ctx context.Context) setup.Check {
	check := setup.Check{Name: "server", Title: "Server", Status: setup.OK}
	listed, warning, err := in.askServer(ctx)
	switch {
	case err != nil:
		check.Status, check.Detail = setup.Problem, "no MCP handshake: "+cmp.Or(warning, err.Error())
		check.Fix = "Check the STELE_ variables, or run `" + version.Name + " " + serveName + "` to see the error."
	case listed == 0:
		check.Status, check.Detail = setup.Problem, "answers an MCP handshake, but lists no tool"
		check.Fix = "Check STELE_TOOLS, STELE_DISABLE and the tool groups in AGENTS.md."
	case warning != "":
		check.Status, check.Detail = setup.Note, "lists "+render.Count(listed, "tool")+", and warns: "+warning
	default:
		check.Detail = "answers an MCP handshake and lists " + render.Count(listed, "tool")
	}
	return check
}

// askServer returns how many tools the server lists, and the first line of its stderr.
func (in *invocation) askServer(ctx context.Context) (listed int, warning string, err error) {
	program, err := os.Executable()
	if err != nil {
		return 0, "", err
	}
	ctx, cancel := context.WithTimeout(ctx, handshakeLimit)
	defer cancel()
	server := exec.CommandContext(ctx, program, serveName)
	for _, flag := range []string{"project", "storage_dir"} {
		if value := in.value(flag); value != "" {
			server.Args = append(server.Args, render.FlagSpelling(flag)+"="+value)
		}
	}
	var stderr strings.Builder
	server.Stdin, server.Stderr = strings.NewReader(handshake), &stderr
	out, err := server.Output()
	warning, _, _ = strings.Cut(stderr.String(), "\n")
	if err = cmp.Or(ctx.Err(), err); err == nil {
		listed, err = countTools(out)
	}
	return listed, textfile.Clip(warning, maxShownStderr), err
}

// countTools reads the answers to the handshake.
func countTools(out []byte) (int, error) {
	greeted, listed := false, -1
	for line := range bytes.Lines(out) {
		var message struct {
			Result struct {
				ProtocolVersion string
				Tools           []struct{}
			}
			Error *struct{ Message string }
		}
		if err := json.Unmarshal(line, &message); err != nil {
			return 0, fmt.Errorf("it printed something other than JSON-RPC: %w", err)
		}
		if message.Error != nil {
			return 0, errors.New(message.Error.Message)
		}
		greeted = greeted || message.Result.ProtocolVersion != ""
		if message.Result.Tools != nil {
			listed = len(message.Result.Tools)
		}
	}
	if !greeted || listed < 0 {
		return 0, errors.New("it left a request unanswered")
	}
	return listed, nil
}
