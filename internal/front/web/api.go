package web

import (
	"context"
	"encoding/json"
	"net"
	"net/http"

	"stele-context/internal/front/mcp"
	"stele-context/internal/sys/version"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/status"
)

// ServeAPI serves Stele's routes and MCP until ctx is done. A token, if given, is required of every request.
func ServeAPI(ctx context.Context, listener net.Listener, host *call.Host, token string) error {
	protocol := mcp.NewHandler(host)
	mux := http.NewServeMux()
	mux.Handle("/mcp", protocol)
	mux.HandleFunc("GET /health", func(w http.ResponseWriter, r *http.Request) { health(w, r, host) })
	mux.HandleFunc("GET /tools", func(w http.ResponseWriter, _ *http.Request) { listTools(w, host) })
	mux.HandleFunc("POST /call", func(w http.ResponseWriter, r *http.Request) { runCall(w, r, host) })
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		writeError(w, http.StatusNotFound, "Not found. The routes are GET /health, GET /tools, POST /call and /mcp.")
	})
	return serve(ctx, listener, guard(token, mux), protocol.Close)
}

func health(w http.ResponseWriter, r *http.Request, host *call.Host) {
	// A check of health must not wait for a first build, so storage is null until that ends.
	storage, err := status.Storage(host, r.Context())
	if err != nil {
		writeJSON(w, http.StatusServiceUnavailable, call.AsError(err))
		return
	}
	writeJSON(w, http.StatusOK, struct {
		Status  string               `json:"status"`
		Version string               `json:"version"`
		Storage *status.StorageStats `json:"storage"`
	}{"healthy", version.Version, storage})
}

func listTools(w http.ResponseWriter, host *call.Host) {
	type listed struct {
		Name        string          `json:"name"`
		Description string          `json:"description"`
		Parameters  json.RawMessage `json:"parameters"`
	}
	var reply struct {
		Tools []listed `json:"tools"`
	}
	for _, t := range host.Tools() {
		reply.Tools = append(reply.Tools, listed{t.Name, t.Description, t.Schema(host.Options.Mode)})
	}
	writeJSON(w, http.StatusOK, reply)
}
