package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"stele-context/internal/tools"
)

const (
	// maxArgumentBytes bounds the JSON that call reads from stdin.
	maxArgumentBytes = 16 << 20
	headroomBytes    = 16 << 20
)

func toolCommand(t *tools.Tool) *command {
	return &command{
		name:        kebab(t.Name),
		group:       t.Group,
		description: t.Description,
		example:     t.Example,
		args: func() []tools.Arg {
			args := slices.DeleteFunc(t.Args(), func(arg tools.Arg) bool { return arg.Name == "project" })
			if t.Name == checkedTool {
				args = append(args, checkFlag)
			}
			return args
		},
		run: func(ctx context.Context, in *invocation) error {
			host := tools.NewHost(in.hostOptions())
			defer host.Close()
			return in.call(ctx, host, tools.Request{Tool: t.Name, Args: in.toolArgs(locate(host, "")), CommandLine: true})
		},
	}
}

// toolArgs returns the values as JSON strings. The host converts and checks them.
func (in *invocation) toolArgs(here place) map[string]json.RawMessage {
	args := map[string]json.RawMessage{}
	for _, arg := range in.args {
		values := in.values[arg.Name]
		// Stele's search command gives scripts whole chunks. Ten of those would scroll a person's screen.
		if values == nil && arg.Name == "compact" && arg.Default != "" && in.wantsText() {
			values = []string{arg.Default}
		}
		if values == nil || arg.Name == checkFlag.Name {
			continue
		}
		if isPath(arg) {
			values = here.resolveAll(values)
		} else if arg.Items == "string" && !strings.HasPrefix(values[0], "[") {
			values = strings.Split(strings.Join(values, ","), ",")
		}
		switch {
		case arg.Type != "array" || len(values) == 1 && strings.HasPrefix(values[0], "["):
			args[arg.Name] = tools.Encode(strings.Join(values, " "))
		case arg.Items == "string":
			args[arg.Name] = tools.Encode(values)
		default:
			args[arg.Name] = tools.Encode("[" + strings.Join(values, ",") + "]")
		}
	}
	return args
}

func callCommand() *command {
	return &command{
		name:        "call",
		group:       ownGroup,
		description: "Run any tool with JSON arguments. Defaults, paths and the reply's size are as over MCP.",
		example:     `call code_search '{"query": "retry with backoff"}'`,
		args: fixedArgs(
			tools.Arg{Name: "tool", Type: "string", Required: true, Positional: true, Help: "The tool's name."},
			tools.Arg{
				Name: "arguments", Type: "string", Positional: true, CLIDefault: "{}",
				Help: "A JSON object, or - to read it from stdin.",
			},
		),
		run: func(ctx context.Context, in *invocation) error {
			args, err := in.jsonArgs()
			if err != nil {
				return err
			}
			host := tools.NewHost(in.hostOptions())
			defer host.Close()
			return in.call(ctx, host, tools.Request{Tool: strings.ReplaceAll(in.value("tool"), "-", "_"), Args: args})
		},
	}
}

func (in *invocation) jsonArgs() (args map[string]json.RawMessage, err error) {
	text := []byte(cmp.Or(in.value("arguments"), "{}"))
	if string(text) == "-" {
		if text, err = io.ReadAll(io.LimitReader(in.stdin, maxArgumentBytes+1)); err != nil {
			return nil, fmt.Errorf("cannot read the arguments from stdin: %w", err)
		}
		if len(text) > maxArgumentBytes {
			return nil, in.usageError("The arguments take more than %d MiB.", maxArgumentBytes>>20)
		}
	}
	err = json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), &args)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, in.usageError("The arguments are not valid JSON: %v at byte %d.", syntax, syntax.Offset)
	}
	if err != nil {
		return nil, in.usageError(`The arguments must be a JSON object, such as {"query": "text"}.`)
	}
	return args, nil
}

// call runs a tool and prints its reply. Closing the host saves the index, so callers do that last.
func (in *invocation) call(ctx context.Context, host *tools.Host, request tools.Request) error {
	// Memory that is never touched costs nothing, and spares a short command every garbage collection.
	defer runtime.KeepAlive(make([]byte, headroomBytes))
	bar := &progressBar{w: in.stderr}
	request.Progress, request.EmbeddingProgress = bar.show, bar.showEmbedding
	reply, err := host.Call(ctx, request)
	bar.erase()
	if err != nil {
		return err
	}
	if in.dashboards.Running() {
		// A dashboard lives only as long as its process.
		ctx, stop := untilInterrupted(ctx)
		defer stop()
		defer func() { <-ctx.Done() }()
	}
	if !in.wantsText() {
		return cmp.Or(in.write(resultEnvelope(in.name, reply)), in.verdict(reply))
	}
	p := &printer{screen: in.screen, place: locate(host, stringArg(request, "project")), args: in.args}
	p.reply(request, reply)
	return cmp.Or(in.write(p.out), in.verdict(reply))
}

// stringArg returns an argument of the request as text, whichever type it was sent as.
func stringArg(request tools.Request, name string) string {
	text := string(request.Args[name])
	_ = json.Unmarshal(request.Args[name], &text) // Anything but a string stays as it is.
	return text
}

func boolArg(request tools.Request, name string) bool { return stringArg(request, name) == "true" }
