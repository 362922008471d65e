package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"stele-context/internal/mcp"
	"stele-context/internal/tools"
	"stele-context/internal/version"
)

const serveName = "serve-mcp"

func serveCommand() *command {
	var modes []string
	for _, mode := range tools.Modes {
		modes = append(modes, string(mode))
	}
	return &command{
		name:        serveName,
		group:       ownGroup,
		description: "Serve the tools to an agent over MCP. The agent's client starts it and speaks on stdin and stdout.",
		example:     "serve-mcp --mcp-mode focus",
		args: fixedArgs(tools.Arg{
			Name: "mcp_mode", Type: "string", Enum: modes, CLIDefault: string(tools.Lite),
			Help: "Which tools to list. Overrides STELE_MCP_MODE.",
		}),
		run: serve,
	}
}

func serve(ctx context.Context, in *invocation) error {
	flag := in.value("mcp_mode")
	mode, err := tools.ParseMode(cmp.Or(flag, os.Getenv("STELE_MCP_MODE")))
	if err != nil {
		if flag != "" {
			return in.usageError("--mcp-mode: %v.", err)
		}
		// Existing client configurations rely on an unknown STELE_MCP_MODE meaning lite.
		fmt.Fprintf(in.stderr, "%s: STELE_MCP_MODE: %v. Using %s.\n", version.Name, err, mode)
	}
	if in.screen.terminal {
		fmt.Fprintln(in.stderr, "Waiting for an MCP client on stdin. Ctrl-C stops the server.")
	}

	options := in.hostOptions()
	options.Mode, options.Server = mode, true
	host := tools.NewHost(options)
	defer host.Close()
	// stop runs before Close, so that a second signal ends a slow save.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()

	err = mcp.ServeStdio(ctx, host, in.stdin, in.stdout)
	if ctx.Err() != nil || errors.Is(err, errClosedPipe) {
		return nil
	}
	return err
}
