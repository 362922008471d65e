package tools

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"strings"

	"stele-context/internal/text/textfile"
)

const maxOperations = 100

// engineMethods are the names by which Stele's batch knows some tools.
var engineMethods = map[string]string{
	"index_documents":           "index",
	"remove_document":           "remove",
	"detect_changes_and_update": "detect_changes",
	"rebuild_symbol_graph":      "rebuild_symbols",
	"check_environment":         "environment_check",
	"doctor_snapshot":           "doctor",
	"get_stats":                 "stats",
	"get_map":                   "map",
	"get_history":               "history",
	"get_project_brief":         "project_brief",
}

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
	Notes
}

func batch(c *call, args *batchArgs) (BatchResult, error) {
	result := BatchResult{Operations: []OperationResult{}, Total: len(args.Operations), Failed: []int{}}
	if result.Total > maxOperations {
		return result, usageError(
			fmt.Sprintf("batch: %d operations were given, and the limit is %d. None was run.", result.Total, maxOperations),
			"Send them in several calls.")
	}
	for i, members := range args.Operations {
		if err := c.ctx.Err(); err != nil {
			return result, err
		}
		var reply *Reply
		op, err := parseOperation(members)
		if err == nil {
			reply, err = c.runOperation(op)
		}
		row := OperationResult{Index: i, Method: textfile.Clip(op.Method, maxQuoted)}
		if err != nil {
			failure := AsError(err)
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
	decoder := json.NewDecoder(bytes.NewReader(Encode(members)))
	decoder.DisallowUnknownFields()
	if decoder.Decode(&op) != nil || strings.TrimSpace(op.Method) == "" {
		return op, usageError("An operation has two keys: method, a tool's name, and params, an object.", "")
	}
	return op, nil
}

func (c *call) runOperation(op operation) (*Reply, error) {
	request := c.request
	request.Tool, request.Args = cmp.Or(engineMethods[op.Method], op.Method), map[string]json.RawMessage{}
	if request.Tool == "batch" {
		return nil, usageError("A batch cannot hold another. List its operations in this one.", "")
	}
	if c.project != "" {
		request.Args[projectArg.Name] = Encode(c.project)
	}
	maps.Copy(request.Args, op.Params)
	return c.host.Call(c.ctx, request)
}
