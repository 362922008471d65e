package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
)

const maxBodyBytes = 8 << 20

// A callReply is Stele's answer to POST /call, which has status 200 even when the tool fails.
type callReply struct {
	Success bool            `json:"success,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	// Notes are here for a result that is a list. An object carries them itself.
	call.Notes
	Error     string   `json:"error,omitempty"`
	Hint      string   `json:"hint,omitempty"`
	Available []string `json:"available_tools,omitempty"`
}

// runCall runs the tool that a request's body names.
func runCall(w http.ResponseWriter, r *http.Request, host *call.Host) {
	var body struct {
		Tool       string                     `json:"tool"`
		Parameters map[string]json.RawMessage `json:"parameters"`
	}
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		writeError(w, http.StatusRequestEntityTooLarge, fmt.Sprintf("The body is over the limit of %d MiB.", maxBodyBytes>>20))
		return
	}
	if err == nil {
		err = json.Unmarshal(textfile.Decode(data), &body)
	}
	if err != nil || body.Tool == "" {
		message := `The body must be JSON such as {"tool": "search", "parameters": {"query": "retry"}}`
		if err != nil {
			message += ": " + err.Error()
		}
		writeError(w, http.StatusBadRequest, message+".")
		return
	}
	ctx, cancel := context.WithTimeout(r.Context(), callTime)
	defer cancel()
	reply, err := host.Call(ctx, call.Request{Tool: body.Tool, Args: body.Parameters})
	switch {
	case err != nil:
		writeJSON(w, http.StatusOK, failure(host, body.Tool, call.AsError(err)))
	case reply.JSON[0] == '{':
		writeJSON(w, http.StatusOK, callReply{Success: true, Result: reply.JSON})
	default:
		writeJSON(w, http.StatusOK, callReply{Success: true, Result: reply.JSON, Notes: reply.Notes})
	}
}

func failure(host *call.Host, tool string, err *call.Error) callReply {
	reply := callReply{Error: err.Message, Hint: err.Hint}
	switch err.Kind {
	case call.UnknownTool, call.HiddenTool:
		reply.Hint = ""
		for _, t := range host.Tools() {
			reply.Available = append(reply.Available, t.Name)
		}
	case call.BadArguments:
		reply.Error = "Invalid parameters for " + tool + ": " + reply.Error
	default:
		reply.Error = "Tool execution failed: " + reply.Error
	}
	return reply
}
