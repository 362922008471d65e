package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"stele-context/internal/tools"
	"stele-context/internal/tools/call"
)

// fakeHost has tools that show what the protocol did: roots, sleep, build and fail.
type fakeHost struct{ running, hidden atomic.Int32 }

func (h *fakeHost) Tools() []*call.Tool         { return tools.All()[h.hidden.Load():] }
func (*fakeHost) Instructions() string          { return "advice" }
func (*fakeHost) Mode() call.Mode               { return call.Full }
func (*fakeHost) Prepare(bool)                  {}
func (*fakeHost) UsesRoots(r call.Request) bool { return r.Args["project"] == nil }

func (h *fakeHost) Call(ctx context.Context, r call.Request) (*call.Reply, error) {
	h.running.Add(1)
	defer h.running.Add(-1)
	switch r.Tool {
	case "sleep":
		seconds, _ := strconv.Atoi(string(r.Args["seconds"]))
		select {
		case <-time.After(time.Duration(seconds) * time.Second):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	case "build":
		for _, done := range []int{0, 5, 5, 3, 9} {
			if r.Progress != nil {
				r.Progress(done, 9)
			}
		}
	case "fail":
		return nil, errors.New("it broke")
	}
	return &call.Reply{JSON: []byte("[" + strings.Join(r.Roots, " ") + "]")}, nil
}

// A testClient talks to a server that runs on a fake clock.
type testClient struct {
	*testing.T
	host     *fakeHost
	stdin    *io.PipeWriter
	stdout   chan []byte
	orphaned chan struct{}
	exited   chan error
}

func (c *testClient) Write(line []byte) (int, error) {
	c.stdout <- append([]byte(nil), line...)
	return len(line), nil
}

func withServer(t *testing.T, test func(*testClient)) {
	synctest.Test(t, func(t *testing.T) {
		in, stdin := io.Pipe()
		defer stdin.Close()
		c := &testClient{t, &fakeHost{}, stdin, make(chan []byte, 2*maxOpenRequests), make(chan struct{}), make(chan error, 1)}
		go func() { c.exited <- serveLines(t.Context(), c.host, in, c, c.orphaned) }()
		test(c)
	})
}

func (c *testClient) send(line string) { fmt.Fprintln(c.stdin, line) }

func (c *testClient) request(id int, method, params string) {
	c.send(fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":%q,"params":{%s}}`, id, method, params))
}

func (c *testClient) notify(name, params string) {
	c.send(fmt.Sprintf(`{"jsonrpc":"2.0","method":"notifications/%s","params":{%s}}`, name, params))
}

func (c *testClient) sleep(id, seconds int) {
	c.request(id, "tools/call", fmt.Sprintf(`"name":"sleep","arguments":{"seconds":%d}`, seconds))
}

func (c *testClient) handshake(version, capabilities string) {
	c.request(0, "initialize", fmt.Sprintf(`"protocolVersion":%q,"capabilities":{%s}`, version, capabilities))
	c.expect(`"id":0,"result"`)
	c.notify("initialized", "")
}

func modernMeta(capabilities string) string {
	return fmt.Sprintf(`"_meta":{"%[1]sprotocolVersion":"2026-07-28","%[1]sclientCapabilities":{%s}}`, metaPrefix, capabilities)
}

// expect reads the next message, which must hold each part, or lack it if it starts with "!".
func (c *testClient) expect(parts ...string) {
	c.Helper()
	select {
	case line := <-c.stdout:
		if !json.Valid(line) || strings.Index(string(line), "\n") != len(line)-1 {
			c.Fatalf("not one line of JSON: %q", line)
		}
		for _, part := range parts {
			if text, unwanted := strings.CutPrefix(part, "!"); strings.Contains(string(line), text) == unwanted {
				c.Fatalf("want %s in %.600s", part, line)
			}
		}
	case <-time.After(time.Hour):
		c.Fatalf("no message came; want %q", parts)
	}
}

func (c *testClient) expectNothing() {
	c.Helper()
	synctest.Wait()
	if len(c.stdout) > 0 {
		c.Fatalf("unexpected message %s", <-c.stdout)
	}
}

// expectDelay runs step and checks how far the fake clock moved.
func (c *testClient) expectDelay(want time.Duration, step func()) {
	c.Helper()
	start := time.Now()
	step()
	if got := time.Since(start); got != want {
		c.Fatalf("took %v, want %v", got, want)
	}
}

func (c *testClient) expectExit() {
	c.Helper()
	if err := <-c.exited; err != nil {
		c.Fatal(err)
	}
}
