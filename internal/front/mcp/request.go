package mcp

import (
	"context"
	"encoding/json"
	"log/slog"
	"runtime/debug"
	"slices"

	"stele-context/internal/sys/version"
)

const (
	// modernVersion has no handshake: each request carries its version and capabilities.
	modernVersion = "2026-07-28"
	newestLegacy  = "2025-11-25"
	// batchVersion is the only one that has batches.
	batchVersion = "2025-03-26"

	// metaPrefix starts the protocol's own keys in _meta.
	metaPrefix = "io.modelcontextprotocol/"
)

var (
	legacyVersions = []string{newestLegacy, "2025-06-18", batchVersion, "2024-11-05"}
	allVersions    = append([]string{modernVersion}, legacyVersions...)
)

// clientCapabilities holds the one capability of a client that matters here.
type clientCapabilities struct {
	Roots *struct{} `json:"roots"`
}

// requestMeta is the _meta member of a request's params.
type requestMeta struct {
	Version       *string             `json:"io.modelcontextprotocol/protocolVersion"`
	Capabilities  *clientCapabilities `json:"io.modelcontextprotocol/clientCapabilities"`
	ProgressToken json.RawMessage     `json:"progressToken"`
}

// A request is a message that awaits a response.
type request struct {
	incoming
	meta   requestMeta
	modern bool
	// send carries the messages that precede the response.
	send   sender
	cancel context.CancelCauseFunc
}

// readMeta settles which era's rules apply to the request. One that says nothing is served as
// legacy even without a handshake, so that a script can pipe in a bare call.
func (r *request) readMeta() *rpcError {
	var params struct {
		Meta requestMeta `json:"_meta"`
	}
	if err := r.decodeParams(&params); err != nil {
		return err
	}
	r.meta = params.Meta
	named := r.meta.Version
	modernOnly := r.Method == "server/discover" || r.Method == "subscriptions/listen"
	switch {
	case r.Method == "initialize", named == nil && r.meta.Capabilities == nil && !modernOnly:
		return nil
	case named == nil:
		return errorf(codeInvalidParams, "params._meta lacks %sprotocolVersion. Set it to %s.", metaPrefix, modernVersion)
	case slices.Contains(legacyVersions, *named):
		return nil
	case *named != modernVersion:
		return unsupportedVersion(*named)
	case r.meta.Capabilities == nil:
		return errorf(codeInvalidParams, "params._meta lacks %sclientCapabilities. Set it to {} if there are none.", metaPrefix)
	}
	r.modern = true
	return nil
}

func unsupportedVersion(named string) *rpcError {
	err := errorf(codeUnsupportedVersion, "Unsupported protocol version %.80q. Use one of %v.", named, allVersions)
	err.Data = object{"supported": allVersions, "requested": named}
	return err
}

func (r *request) decodeParams(into any) *rpcError {
	return decode(r.Params, into, codeInvalidParams, `"params"`)
}

// wantsFirstPage refuses a cursor, since every list has one page.
func (r *request) wantsFirstPage() *rpcError {
	var params struct {
		Cursor string `json:"cursor"`
	}
	if err := r.decodeParams(&params); err != nil || params.Cursor == "" {
		return err
	}
	return errorf(codeInvalidParams, `The list has one page. Leave "cursor" out.`)
}

// succeed returns the response that carries result, with the keys that the request's era requires.
func (r *request) succeed(result object) *outgoing {
	if r.modern {
		if result["resultType"] == nil {
			result["resultType"] = "complete"
		}
		if result["_meta"] == nil {
			result["_meta"] = object{}
		}
		result["_meta"].(object)[metaPrefix+"serverInfo"] = serverInfo()
	}
	return &outgoing{JSONRPC: "2.0", ID: r.ID, Result: result}
}

// succeedCacheable is succeed for results that must say how long they hold. The next process may
// run in another mode, and asking again is cheap, so they hold for no time.
func (r *request) succeedCacheable(result object) *outgoing {
	if r.modern {
		result["ttlMs"], result["cacheScope"] = 0, "private"
	}
	return r.succeed(result)
}

func (r *request) fail(err *rpcError) *outgoing {
	return &outgoing{JSONRPC: "2.0", ID: r.ID, Error: err}
}

// failOnPanic, when deferred, makes a panic the failure of this request alone.
func (r *request) failOnPanic(response **outgoing) {
	if p := recover(); p != nil {
		slog.Error("a request panicked", "method", r.Method, "panic", p, "stack", string(debug.Stack()))
		*response = r.fail(errorf(codeInternal, "%.80s hit an internal error: %.500v", r.Method, p))
	}
}

func serverInfo() object { return object{"name": version.Name, "version": version.Version} }
