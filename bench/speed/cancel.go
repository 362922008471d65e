package speed

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"time"

	"stele-context/bench/harness"
	"stele-context/internal/tools"
	"stele-context/internal/tools/call"
)

// costlyCalls are the slowest questions that each family of tools can be asked about Go's source.
var costlyCalls = [][2]string{
	{"code_grep", `{"pattern":"[ab ]{1000}[ab ]{1000}\\d"}`},
	{"code_grep", `{"pattern":"e"}`},
	{"agent_grep", `{"pattern":"\\w+","regex":true}`},
	{"code_search", `{"query":"` + strings.Repeat(`Reader.Read returns the wrong error when a type has no value\n`, 4000) + `"}`},
	{"search", `{"query":"the type of a value in a file","top_k":1000}`},
	{"code_uses", `{"target":"String"}`},
	{"find_references", `{"symbol":"Error"}`},
	{"code_trace", `{"target":"main","to":"Fprintf"}`},
	{"code_trace", `{"target":"Fprintf","depth":5}`},
	{"code_impact", `{"target":"errors.New"}`},
	{"impact_radius", `{"symbol":"Sprintf","depth":5}`},
	{"get_circular_deps", `{}`},
	{"get_dead_code", `{}`},
	{"code_overview", `{}`},
	{"get_routes", `{}`},
	{"find_similar", `{}`},
	{"doctor", `{}`},
}

// Cancel is "bench cancel". A cancelled call sends no response, so the tools run in this process.
func Cancel(ctx context.Context, args []string) error {
	const target, longestWait = 100 * time.Millisecond, 3 * time.Second
	flags := flag.NewFlagSet("cancel", flag.ExitOnError)
	tree := flags.String("tree", "", "a `folder` of Go source, which is only read")
	_ = flags.Parse(args) // It exits on an error.
	if *tree == "" {
		return errors.New("give -tree")
	}
	storage, err := os.MkdirTemp("", "stele-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(storage)
	host := tools.NewHost(call.Options{Project: *tree, StorageDir: storage, Server: true})
	defer host.Close()
	for built := false; !built; {
		_, err := host.Call(ctx, call.Request{Tool: "get_routes"})
		if built = err == nil; !built && call.AsError(err).Kind != call.NotReady {
			return err
		}
	}
	rows := [][]string{{"Call", "Times cancelled", "Slowest stop", "Result"}}
	for _, c := range costlyCalls {
		request := call.Request{Tool: c[0]}
		if err := json.Unmarshal([]byte(c[1]), &request.Args); err != nil {
			return err
		}
		var slowest time.Duration
		cancelled := 0
		for wait := 5 * time.Millisecond; wait < longestWait; wait *= 2 {
			timed, cancel := context.WithCancel(ctx)
			start := time.Now()
			time.AfterFunc(wait, cancel)
			_, err := host.Call(timed, request)
			if timed.Err() == nil {
				if err != nil {
					return fmt.Errorf("%s: %w", c[0], err)
				}
				break
			}
			cancelled, slowest = cancelled+1, max(slowest, time.Since(start)-wait)
		}
		rows = append(rows, []string{fmt.Sprintf("`%s %.40s`", c[0], c[1]), fmt.Sprint(cancelled), harness.FormatTime(slowest), harness.Verdict(slowest.Seconds(), target.Seconds())})
	}
	fmt.Print(harness.MarkdownTable(rows))
	return nil
}
