package mcp

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"

	"stele-context/internal/index"
	"stele-context/internal/tools/call"
)

// A panicHost panics wherever the protocol reaches into a host. It has no guard of its own.
type panicHost struct{ fakeHost }

type panicText struct{}

func (panicText) PlainText() string { panic("boom") }

func (*panicHost) Instructions() string { panic("boom") }

func (h *panicHost) Call(ctx context.Context, r call.Request) (*call.Reply, error) {
	switch r.Tool {
	case "call":
		panic("boom")
	case "text":
		return &call.Reply{Value: panicText{}}, nil
	case "workers":
		return nil, index.Parallel(2*index.MaxWorkers, func(_, _ int) error { panic("boom") })
	}
	return h.fakeHost.Call(ctx, r)
}

// panics has a method and a tool for each place of a panic.
var panics = [][2]string{{"tools/call", "call"}, {"tools/call", "text"}, {"tools/call", "workers"}, {"server/discover", ""}}

func TestAPanicOverStdioFailsOnlyItsCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		in, stdin := io.Pipe()
		defer stdin.Close()
		c := &testClient{T: t, stdin: stdin, stdout: make(chan []byte, 1)}
		go func() { _ = serveLines(t.Context(), &panicHost{}, in, c, nil) }()
		c.sleep(1, 60)
		// Were a panic to keep its place among the running calls, these would use them up.
		for id := 2; id < 2+2*maxRunningCalls*len(panics); id++ {
			p := panics[id%len(panics)]
			c.request(id, p[0], fmt.Sprintf(`"name":%q,%s`, p[1], modernMeta("")))
			c.expect(fmt.Sprintf(`"id":%d,`, id), "internal error", "boom")
		}
		c.expect(`"id":1,"result"`, "!isError")
		c.sleep(0, 0)
		c.expect(`"id":0,"result"`, "!isError")
	})
}

func postTo(t *testing.T, url, body string, headers ...string) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestAPanicOverHTTPFailsOnlyItsCall(t *testing.T) {
	h := newHandler(&panicHost{})
	server := httptest.NewServer(h)
	defer server.Close()
	defer h.Close()
	const message = `{"jsonrpc":"2.0","id":%d,"method":%q,"params":{"name":%q%s}}`
	post := func(method, tool string) string {
		body := fmt.Sprintf(message, 1, method, tool, ","+modernMeta(""))
		return postTo(t, server.URL, body, versionHeader, modernVersion, "Mcp-Method", method, "Mcp-Name", tool)
	}
	for _, p := range panics {
		if got := post(p[0], p[1]); !strings.Contains(got, "internal error") || !strings.Contains(got, "boom") {
			t.Errorf("%v: got %s", p, got)
		}
		if got := post("tools/call", "roots"); !strings.Contains(got, `"text":"[]"`) {
			t.Errorf("after %v: got %s", p, got)
		}
	}

	// The calls of a batch run on goroutines that the HTTP server does not guard.
	s := h.legacy.begin(h.modern)
	s.version = batchVersion
	batch := "[" + fmt.Sprintf(message, 1, "tools/call", "text", "") + "," + fmt.Sprintf(message, 2, "tools/call", "roots", "") + "]"
	if got := postTo(t, server.URL, batch, sessionHeader, s.id); !strings.Contains(got, `"id":1,"error"`) || !strings.Contains(got, `"id":2,"result"`) {
		t.Errorf("the batch got %s", got)
	}
}
