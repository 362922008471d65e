package mcp

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"unicode/utf8"
)

// The error codes of JSON-RPC, and one that MCP adds.
const (
	codeParse              = -32700
	codeInvalidRequest     = -32600
	codeUnknownMethod      = -32601
	codeInvalidParams      = -32602
	codeInternal           = -32603
	codeUnsupportedVersion = -32022
)

// An object is a JSON object on its way out.
type object = map[string]any

// An rpcError is the error member of a response.
type rpcError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
	Data    object `json:"data,omitempty"`
}

func errorf(code int, format string, args ...any) *rpcError {
	return &rpcError{Code: code, Message: fmt.Sprintf(format, args...)}
}

// An outgoing is a response, notification or request for the client.
type outgoing struct {
	JSONRPC string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  object          `json:"params,omitzero"`
	Result  object          `json:"result,omitzero"`
	Error   *rpcError       `json:"error,omitempty"`
}

func notification(method string, params object) *outgoing {
	return &outgoing{JSONRPC: "2.0", Method: method, Params: params}
}

// An incoming is a message from the client. A notification has no ID, and a response no Method.
type incoming struct {
	JSONRPC string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Method  string          `json:"method"`
	Params  json.RawMessage `json:"params"`
	Result  json.RawMessage `json:"result"`
	Error   json.RawMessage `json:"error"`
}

// splitBatch checks that data is JSON and returns the messages in it.
func splitBatch(data []byte) (messages []json.RawMessage, isBatch bool, err *rpcError) {
	if !utf8.Valid(data) {
		return nil, false, errorf(codeParse, "The message is not UTF-8. Encode it as UTF-8.")
	}
	var whole json.RawMessage
	if err := json.Unmarshal(data, &whole); err != nil {
		return nil, false, errorf(codeParse, "The message is not JSON: %v. Send one whole JSON-RPC message per line.", err)
	}
	if whole[0] != '[' {
		return []json.RawMessage{whole}, false, nil
	}
	err = decode(whole, &messages, codeInvalidRequest, "The batch")
	return messages, true, err
}

// parseMessage reads one JSON value. Even with an error, the ID is set if it could be read.
func parseMessage(data json.RawMessage) (incoming, *rpcError) {
	var m incoming
	err := decode(data, &m, codeInvalidRequest, "The message")
	badID := m.ID != nil && !isID(m.ID)
	if badID {
		m.ID = nil
	}
	switch {
	case err != nil:
		return m, err
	case m.Method == "" && (m.Result != nil || m.Error != nil):
		// Faulting a response could start an endless exchange of errors.
		return m, nil
	case badID:
		return m, errorf(codeInvalidRequest, `"id" must be a string or an integer. Leave it out of a notification.`)
	case m.JSONRPC != "2.0":
		return m, errorf(codeInvalidRequest, `The message must have "jsonrpc":"2.0".`)
	case m.Method == "":
		return m, errorf(codeInvalidRequest, `The message must have a "method", such as "tools/list".`)
	}
	return m, nil
}

// isID reports whether a JSON value is a string or a number, as ids and progress tokens are.
func isID(value json.RawMessage) bool {
	return len(value) > 0 && (value[0] == '"' || value[0] == '-' || '0' <= value[0] && value[0] <= '9')
}

// sameID compares ids by value, as a string can be escaped in several ways.
func sameID(a, b json.RawMessage) bool {
	var x, y string
	return bytes.Equal(a, b) || json.Unmarshal(a, &x) == nil && json.Unmarshal(b, &y) == nil && x == y
}

// decode unmarshals data, if there is any, and words a mismatch in JSON's terms instead of Go's.
func decode(data json.RawMessage, into any, code int, subject string) *rpcError {
	if data == nil {
		return nil
	}
	err := json.Unmarshal(data, into)
	if err == nil {
		return nil
	}
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return errorf(code, "%s cannot be read: %v.", subject, err)
	}
	if mismatch.Field != "" {
		subject = fmt.Sprintf("%q", mismatch.Field)
	}
	wanted := map[reflect.Kind]string{reflect.String: "a string", reflect.Bool: "true or false", reflect.Slice: "an array"}
	return errorf(code, "%s must be %s, not a JSON %s.", subject, cmp.Or(wanted[mismatch.Type.Kind()], "an object"), mismatch.Value)
}
