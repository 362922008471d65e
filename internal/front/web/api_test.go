package web

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"stele-context/internal/tools"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/spending"
)

type apiServer struct {
	t         *testing.T
	url, root string
	// stop shuts the server down and returns what it did.
	stop func() error
}

func goProject(t *testing.T, function string) string {
	root := t.TempDir()
	os.WriteFile(filepath.Join(root, "go.mod"), []byte("module shop\n"), 0o644)
	os.WriteFile(filepath.Join(root, "a.go"), []byte("package shop\n\nfunc "+function+"() {}\n"), 0o644)
	return root
}

func startAPI(t *testing.T, token string) *apiServer {
	t.Setenv("HOME", t.TempDir())
	root := goProject(t, "RoundTotal")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	host := tools.NewHost(call.Options{Project: root, Mode: call.Lite, Server: true, Confined: true})
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() { done <- ServeAPI(ctx, listener, host, token); close(done) }()
	s := &apiServer{t, "http://" + listener.Addr().String(), root, func() error { cancel(); return <-done }}
	t.Cleanup(func() { s.stop(); host.Close() })
	return s
}

// open sends a request, given as "METHOD /path", with headers as "Name: value".
func (s *apiServer) open(route, body string, headers ...string) *http.Response {
	method, path, _ := strings.Cut(route, " ")
	r, _ := http.NewRequest(method, s.url+path, strings.NewReader(body))
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		if r.Header.Set(name, value); name == "Host" {
			r.Host = value
		}
	}
	r.Close = true
	response, err := (&http.Client{Timeout: time.Minute}).Do(r)
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { response.Body.Close() })
	return response
}

func (s *apiServer) expect(status int, part, route, body string, headers ...string) http.Header {
	s.t.Helper()
	response := s.open(route, body, headers...)
	text, _ := io.ReadAll(response.Body)
	if response.StatusCode != status || !strings.Contains(string(text), part) || response.Header.Get("Access-Control-Allow-Origin") != "" {
		s.t.Errorf("%s %.200s %v: got %d %.300s %v, want %d with %s", route, body, headers, response.StatusCode, text, response.Header, status, part)
	}
	return response.Header
}

func TestStelesRoutes(t *testing.T) {
	s := startAPI(t, "")
	s.expect(200, `{"success":true,"result":[{"chunk_id"`, "POST /call", "\ufeff"+`{"tool": "search", "parameters": {"query": "round total"}}`+"\r\n")
	s.expect(200, `"storage":{"chunk_count":`, "GET /health", "")
	s.expect(200, `"parameters":{"type":"object"`, "GET /tools", "")
	s.expect(200, `"notices":["No chunk`, "POST /call", `{"tool": "search", "parameters": {"query": "zebra"}}`)
	s.expect(200, `{"error":"Invalid parameters for search: `, "POST /call", `{"tool": "search"}`)
	s.expect(200, `{"error":"Tool execution failed: `, "POST /call", `{"tool": "get_file_outline", "parameters": {"file": "b.go"}}`)
	s.expect(200, `"available_tools":["code_overview","code_search"`, "POST /call", `{"tool": "reindex"}`)
	s.expect(400, `"error"`, "POST /call", `{"tool": `)
	s.expect(400, `"error"`, "POST /call", `{}`)
	s.expect(404, `"error"`, "GET /call", "")
	s.expect(413, "8 MiB", "POST /call", strings.Repeat(" ", maxBodyBytes+1))
	s.expect(413, "8 MiB", "POST /mcp", strings.Repeat(" ", maxBodyBytes+1))
	s.expect(431, "", "GET /health", "", "Padding: "+strings.Repeat("x", 2*maxHeaderBytes))
}

func TestACallCannotNameAnotherProject(t *testing.T) {
	s := startAPI(t, "")
	ask := `{"tool": "code_search", "parameters": {"query": "RoundTotal", "project": %q}}`
	s.expect(200, "func RoundTotal", "POST /call", fmt.Sprintf(ask, s.root))
	for _, other := range []string{goProject(t, "RoundTotal"), filepath.Join(t.TempDir(), "absent")} {
		s.expect(200, "answers only about", "POST /call", fmt.Sprintf(ask, other))
	}
}

func TestWebPagesAreKeptOut(t *testing.T) {
	s := startAPI(t, "")
	for header, status := range map[string]int{
		"Host: localhost:1": 200, "Host: [::1]:1": 200, "Host: LOCALHOST": 200, "Origin: " + s.url: 200,
		"Host: rebound.example": 403, "Host: 127.0.0.1.example": 403, "Host: localhost.example:80": 403,
		"Origin: http://page.example": 403, "Origin: null": 403, "Origin: http://127.0.0.1:1": 403, "Sec-Fetch-Site: cross-site": 403,
	} {
		s.expect(status, "", "GET /tools", "", header)
		s.expect(status, "", "POST /mcp", `{"jsonrpc":"2.0","id":1,"method":"initialize"}`, header)
	}
}

func TestATokenIsRequiredOfEveryRequest(t *testing.T) {
	s := startAPI(t, "0123456789abcdef")
	for _, route := range []string{"GET /health", "GET /tools", "POST /call", "POST /mcp"} {
		s.expect(401, "Bearer", route, "{}")
		s.expect(401, "Bearer", route, "{}", "Authorization: Bearer 0123456789abcde")
	}
	s.expect(200, "code_search", "GET /tools", "", "Authorization: bearer 0123456789abcdef", "Host: box.example")
	s.expect(403, "", "GET /tools", "", "Authorization: Bearer 0123456789abcdef", "Origin: http://page.example")
}

func modern(version, method, members string) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":7,"method":%q,"params":{%s"_meta":{"io.modelcontextprotocol/protocolVersion":%q,"io.modelcontextprotocol/clientCapabilities":{"roots":{}}}}}`, method, members, version)
}

const modernHeader = "MCP-Protocol-Version: 2026-07-28"

func TestModernMCP(t *testing.T) {
	s := startAPI(t, "")
	search := modern("2026-07-28", "tools/call", `"name":"code_search","arguments":{"query":"RoundTotal"},`)
	s.expect(200, "func RoundTotal", "POST /mcp", search, modernHeader, "Mcp-Method: tools/call", "Mcp-Name: code_search")
	s.expect(200, "func RoundTotal", "POST /mcp", search, modernHeader, "Mcp-Method: tools/call", "Mcp-Name: =?base64?Y29kZV9zZWFyY2g=?=")
	s.expect(400, "-32020", "POST /mcp", search, modernHeader, "Mcp-Method: tools/call", "Mcp-Name: search")
	s.expect(400, "-32020", "POST /mcp", search, modernHeader, "Mcp-Name: code_search")
	s.expect(400, "-32020", "POST /mcp", search, "Mcp-Method: tools/call", "Mcp-Name: code_search")
	s.expect(400, "-32022", "POST /mcp", modern("2030-01-01", "tools/list", ""), "MCP-Protocol-Version: 2030-01-01", "Mcp-Method: tools/list")
	s.expect(400, "-32602", "POST /mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`, modernHeader, "Mcp-Method: tools/list")
	s.expect(404, "-32601", "POST /mcp", modern("2026-07-28", "ping", ""), modernHeader, "Mcp-Method: ping")
	s.expect(202, "", "POST /mcp", `{"jsonrpc":"2.0","method":"notifications/cancelled"}`, modernHeader)
	s.expect(400, "-32700", "POST /mcp", `{`, modernHeader)
	s.expect(400, "has batches", "POST /mcp", "["+search+"]", modernHeader)
	s.expect(405, "", "GET /mcp", "", modernHeader)
}

func TestLegacyMCP(t *testing.T) {
	s := startAPI(t, "")
	ping := `{"jsonrpc":"2.0","id":2,"method":"ping"}`
	session := "Mcp-Session-Id: " + s.expect(200, `"protocolVersion":"2025-03-26"`, "POST /mcp",
		`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-03-26"}}`).Get("Mcp-Session-Id")
	s.expect(202, "", "POST /mcp", `{"jsonrpc":"2.0","method":"notifications/initialized"}`, session)
	s.expect(200, `[{"jsonrpc":"2.0","id":2,"result":{}}]`, "POST /mcp", "["+ping+"]", session)
	s.expect(400, "Mcp-Session-Id", "POST /mcp", ping)
	s.expect(400, "Unsupported", "POST /mcp", ping, session, "MCP-Protocol-Version: 1999-01-01")

	stream := bufio.NewScanner(s.open("GET /mcp", "", session).Body)
	os.WriteFile(filepath.Join(s.root, "AGENTS.md"), []byte("```agent-tools\nstele: disable notes\n```\n"), 0o644)
	s.expect(200, "", "POST /mcp", ping, session)
	for !strings.Contains(stream.Text(), "notifications/tools/list_changed") {
		if !stream.Scan() {
			t.Fatal("the stream did not say that the tools changed:", stream.Err())
		}
	}
	s.expect(204, "", "DELETE /mcp", "", session)
	s.expect(404, "ended", "POST /mcp", ping, session)
	for stream.Scan() {
	}
	if stream.Err() != nil {
		t.Error(stream.Err())
	}
}

func TestShutdownEndsSubscriptionsProperly(t *testing.T) {
	s := startAPI(t, "")
	listen := modern("2026-07-28", "subscriptions/listen", `"notifications":{"toolsListChanged":true},`)
	response := s.open("POST /mcp", listen, modernHeader, "Mcp-Method: subscriptions/listen")
	if err := s.stop(); err != nil {
		t.Error(err)
	}
	text, err := io.ReadAll(response.Body)
	if err != nil || response.Header.Get("Content-Type") != "text/event-stream" || !strings.Contains(string(text), "acknowledged") || !strings.Contains(string(text), `"resultType":"complete"`) {
		t.Errorf("the stream was %s, %v", text, err)
	}
}

func TestTheDashboardIsReusedTakesAFreePortAndOnlyReads(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	var launcher Launcher
	host := tools.NewHost(call.Options{Project: goProject(t, "RoundTotal"), Launch: launcher.Launch})
	defer host.Close()
	taken, _ := net.Listen("tcp", "127.0.0.1:0")
	defer taken.Close()
	launch := func() string {
		r := call.Request{Tool: "usage_dashboard", Args: map[string]json.RawMessage{"port": call.Encode(taken.Addr().(*net.TCPAddr).Port)}}
		reply, err := host.Call(t.Context(), r)
		if err != nil {
			t.Fatal(err)
		}
		return strings.TrimSuffix(reply.Value.(spending.DashboardResult).URL, "/")
	}
	s := &apiServer{t: t, url: launch()}
	defer launcher.Close()
	if again := launch(); again != s.url || strings.HasSuffix(s.url, taken.Addr().String()) {
		t.Errorf("launched at %s and %s, with %s taken", s.url, again, taken.Addr())
	}
	if policy := s.expect(200, "<title>", "GET /", "").Get("Content-Security-Policy"); !strings.Contains(policy, "default-src 'self'") {
		t.Errorf("the policy is %q", policy)
	}
	s.expect(403, "", "GET /", "", "Host: rebound.example")
	s.expect(200, "func RoundTotal", "POST /api/call", `{"tool": "code_search", "parameters": {"query": "RoundTotal"}}`)
	for _, tool := range []string{"annotations", "batch", "remove", "usage_dashboard"} {
		s.expect(200, "only tools that read", "POST /api/call", `{"tool": "`+tool+`"}`)
	}
}
