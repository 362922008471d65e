package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"stele-context/internal/mcp"
	"stele-context/internal/tools"
	"stele-context/internal/version"
)

const serveName = "serve-mcp"

// searchModes are kalpana-context's. Those that end in "ad" have the adaptive cutoff.
var searchModes = []string{"rifad", "rif", "miruad", "miru"}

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
		}, tools.Arg{
			Name: "tau", Type: "number", CLIDefault: fmt.Sprint(tools.DefaultCutoff.Tau),
			Help: "code_search: the share of the first chunk's score that another needs.",
		}, tools.Arg{
			Name: "max", Type: "integer", CLIDefault: fmt.Sprint(tools.DefaultCutoff.Max),
			Help: "code_search: the most chunks to return.",
		}, tools.Arg{
			Name: "mode", Type: "string", Enum: searchModes, CLIDefault: searchModes[0],
			Help: "code_search: rifad and miruad cut off by tau; rif and miru always return max chunks.",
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
	if options.Cutoff, err = in.cutoff(); err != nil {
		return err
	}
	if options.Groups, err = tools.ParseGroupRules(os.Getenv("STELE_TOOLS"), os.Getenv("STELE_DISABLE")); err != nil {
		return &tools.Error{Message: err.Error() + ".", Kind: tools.BadArguments}
	}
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

func (in *invocation) cutoff() (cutoff tools.Cutoff, err error) {
	cutoff = tools.DefaultCutoff
	if text := in.value("tau"); text != "" {
		if cutoff.Tau, err = strconv.ParseFloat(text, 64); err != nil || !(cutoff.Tau >= 0 && cutoff.Tau <= 1) {
			return cutoff, in.usageError("--tau must be a number from 0 to 1, not %q.", text)
		}
	}
	if text := in.value("max"); text != "" {
		if cutoff.Max, err = strconv.Atoi(text); err != nil || cutoff.Max < 1 {
			return cutoff, in.usageError("--max must be a whole number from 1 up, not %q.", text)
		}
	}
	mode := strings.ToLower(cmp.Or(in.value("mode"), searchModes[0]))
	if !slices.Contains(searchModes, mode) {
		return cutoff, in.usageError("--mode must be one of %s, not %q.", strings.Join(searchModes, ", "), mode)
	}
	if !strings.HasSuffix(mode, "ad") {
		cutoff.Tau = 0
	}
	return cutoff, nil
}
