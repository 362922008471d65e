package tools

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
)

var batchTool = call.Declare(call.Tool{
	Name: "batch", Group: "core", Mode: call.Standard, OpenWorld: true, OwnView: true,
	Description: "Run up to 100 tools in order, going on after failures. operations is [{method, params}]: a tool's name and its arguments.",
	Example:     `batch '{"method": "find_definition", "params": {"symbol": "main"}}' '{"method": "doctor"}'`,
}, batch)

const maxOperations = 100

type batchArgs struct {
	Operations []map[string]json.RawMessage `json:"operations" is:"required,limit" help:"Objects with method, a tool's name, and params, its arguments."`
}

type operation struct {
	Method string                     `json:"method"`
	Params map[string]json.RawMessage `json:"params"`
}

// BatchResult is the result of batch.
type BatchResult struct {
	Operations []OperationResult `json:"operations"`
	Total      int               `json:"total"`
	// Failed lists indexes, so that a failure shows even if its row is cut from a long reply.
	Failed []int `json:"failed"`
}

// An OperationResult has either a result or an error.
type OperationResult struct {
	Index   int             `json:"index"`
	Method  string          `json:"method"`
	Success bool            `json:"success,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   string          `json:"error,omitempty"`
	Hint    string          `json:"hint,omitempty"`
	call.Notes
}

func batch(c *call.Call, args *batchArgs) (BatchResult, error) {
	result := BatchResult{Operations: []OperationResult{}, Total: len(args.Operations), Failed: []int{}}
	if result.Total > maxOperations {
		return result, call.UsageError(
			fmt.Sprintf("batch: %d operations were given, and the limit is %d. None was run.", result.Total, maxOperations),
			"Send them in several calls.")
	}
	for i, members := range args.Operations {
		if err := c.Ctx.Err(); err != nil {
			return result, err
		}
		var reply *call.Reply
		op, err := parseOperation(members)
		if err == nil {
			reply, err = runOperation(c, op)
		}
		row := OperationResult{Index: i, Method: textfile.Clip(op.Method, call.MaxQuoted)}
		if err != nil {
			failure := call.AsError(err)
			row.Error, row.Hint, result.Failed = failure.Message, failure.Hint, append(result.Failed, i)
		} else if row.Success, row.Result = true, reply.JSON; reply.JSON[0] != '{' {
			row.Notes = reply.Notes // An object carries them itself.
		}
		result.Operations = append(result.Operations, row)
	}
	return result, nil
}

// parseOperation refuses other keys, or a misspelt "params" would run the tool with its defaults.
func parseOperation(members map[string]json.RawMessage) (op operation, err error) {
	decoder := json.NewDecoder(bytes.NewReader(call.Encode(members)))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&op) != nil || strings.TrimSpace(op.Method) == "" {
		return op, call.UsageError("An operation has two keys: method, a tool's name, and params, an object.", "")
	}
	return op, nil
}

func runOperation(c *call.Call, op operation) (*call.Reply, error) {
	request := c.Request
	request.Tool, request.Args = op.Method, map[string]json.RawMessage{}
	for _, t := range c.Host.Registry {
		if t.BatchName == op.Method {
			request.Tool = t.Name
		}
	}
	if request.Tool == c.Request.Tool {
		return nil, call.UsageError("A batch cannot hold another. List its operations in this one.", "")
	}
	if c.Project != "" {
		request.Args[call.ProjectArg.Name] = call.Encode(c.Project)
	}
	maps.Copy(request.Args, op.Params)
	return c.Host.Call(c.Ctx, request)
}
