package symbols

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stele-context/internal/memory/dynamic"
	"stele-context/internal/memory/store"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
)

var RegisterDynamicTool = call.Declare(call.Tool{
	Name: "register_dynamic_symbols", Group: "symbols", Mode: call.Lite, Additive: true, Idempotent: true,
	Description: "Record run-time names for find_definition and find_references: {name,kind,role,document_path,line_number}.",
	Example:     `register-dynamic-symbols '[{"name": "on_save", "document_path": "hooks.py", "line_number": 12}]'`,
}, registerDynamic)

var RemoveDynamicTool = call.Declare(call.Tool{
	Name: "remove_dynamic_symbols", Group: "symbols", Mode: call.Lite, Idempotent: true,
	Description: "Forget the run-time names that an agent registered.",
	Example:     "remove-dynamic-symbols --agent-id planner",
}, removeDynamic)

var GetDynamicTool = call.Declare(call.Tool{
	Name: "get_dynamic_symbols", Group: "symbols", Mode: call.Standard, ReadOnly: true,
	Description: "List the registered run-time names: all, or one agent's.",
	Example:     "get-dynamic-symbols",
}, getDynamic)

type registerDynamicArgs struct {
	Symbols []map[string]json.RawMessage `json:"symbols" is:"required" help:"Objects with name, and perhaps kind, role (definition or reference), document_path, line_number and container."`
	AgentID string                       `json:"agent_id" help:"Whose symbols they are."`
}

// RegisteredSymbols is the result of register_dynamic_symbols.
type RegisteredSymbols struct {
	Stored int      `json:"stored"`
	Errors []string `json:"errors"`
}

func registerDynamic(c *call.Call, args *registerDynamicArgs) (RegisteredSymbols, error) {
	result := RegisteredSymbols{Errors: []string{}}
	var symbols []store.DynamicSymbol
	for i, item := range args.Symbols {
		s, err := dynamicSymbol(c, item)
		if err != nil {
			result.Errors = append(result.Errors, fmt.Sprintf("Symbol %d: %v", i+1, err))
			continue
		}
		s.Agent = c.Agent(args.AgentID)
		symbols = append(symbols, s)
	}
	result.Stored = len(symbols)
	return result, c.Remember(func(tx *store.Tx) error {
		dynamic.Register(tx, symbols)
		return nil
	})
}

// dynamicSymbol checks one item of register_dynamic_symbols.
func dynamicSymbol(c *call.Call, item map[string]json.RawMessage) (s store.DynamicSymbol, err error) {
	fields := map[string]any{
		"name": &s.Name, "kind": &s.Kind, "role": &s.Role, "document_path": &s.Path, "line_number": &s.Line, "container": &s.Container,
	}
	for _, key := range slices.Sorted(maps.Keys(item)) {
		field := call.Arg{Type: "string"}
		if key == "line_number" {
			field.Type = "integer"
		}
		switch raw := item[key]; {
		case fields[key] == nil:
			return s, fmt.Errorf("unknown key %q; the keys are %s", textfile.Clip(key, call.MaxQuoted), strings.Join(slices.Sorted(maps.Keys(fields)), ", "))
		case len(raw) > call.MaxNameBytes:
			return s, fmt.Errorf("%s has more than %d bytes", key, call.MaxNameBytes)
		case string(raw) != "null":
			if value, err := field.Coerce(raw); err != nil || json.Unmarshal(value, fields[key]) != nil {
				return s, fmt.Errorf("%s must be %s", key, field.Expected())
			}
		}
	}
	if s, err = dynamic.Normalize(s); err != nil {
		return s, err
	}
	s.Path, err = c.Rel(s.Path)
	return s, err
}

type removeDynamicArgs struct {
	AgentID string `json:"agent_id" help:"Whose symbols to remove; your own unless set."`
}

// RemovedSymbols is the result of remove_dynamic_symbols.
type RemovedSymbols struct {
	Removed int `json:"removed"`
}

func removeDynamic(c *call.Call, args *removeDynamicArgs) (result RemovedSymbols, err error) {
	agent := c.Agent(args.AgentID)
	var others []string
	err = c.Remember(func(tx *store.Tx) error {
		result.Removed, others = dynamic.Remove(tx, agent)
		return nil
	})
	if result.Removed == 0 && len(others) > 0 {
		c.Notice("Agent %q has no symbols. agent_id can name one that has: %s.", agent, strings.Join(others, ", "))
	}
	return result, err
}

type getDynamicArgs struct {
	AgentID string `json:"agent_id" help:"List only this agent's symbols."`
	Limit   int    `json:"limit" is:"limit" help:"How many symbols; as many as fit unless set."`
	Offset  int    `json:"offset" help:"Symbols to skip."`
}

// A DynamicRow is one row of get_dynamic_symbols.
type DynamicRow struct {
	ID           int     `json:"id"`
	Name         string  `json:"name"`
	Kind         string  `json:"kind"`
	Role         string  `json:"role"`
	ChunkID      string  `json:"chunk_id"`
	DocumentPath string  `json:"document_path"`
	LineNumber   *int    `json:"line_number"`
	Container    *string `json:"container"`
}

func getDynamic(c *call.Call, args *getDynamicArgs) ([]DynamicRow, error) {
	var symbols []store.DynamicSymbol
	err := c.Recall(func(tx *store.Tx) error {
		symbols = dynamic.List(tx, args.AgentID)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return call.Page(c, "symbols", len(symbols), args.Offset, args.Limit, func(i int) (DynamicRow, error) {
		s := symbols[i]
		row := DynamicRow{ID: s.ID, Name: s.Name, Kind: s.Kind, Role: s.Role, ChunkID: dynamic.ChunkID(s), DocumentPath: s.Path}
		if s.Line > 0 {
			row.LineNumber = &s.Line
		}
		if s.Container != "" {
			row.Container = &s.Container
		}
		return row, nil
	})
}
