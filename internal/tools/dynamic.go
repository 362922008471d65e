package tools

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stele-context/internal/memory/dynamic"
	"stele-context/internal/memory/store"
	"stele-context/internal/text/textfile"
)

var registerDynamicTool = declare(Tool{
	Name: "register_dynamic_symbols", Group: "symbols", Mode: Lite,
	Description: "Record run-time names for find_definition and find_references: {name,kind,role,document_path,line_number}.",
	Example:     `register-dynamic-symbols '[{"name": "on_save", "document_path": "hooks.py", "line_number": 12}]'`,
}, registerDynamic)

var removeDynamicTool = declare(Tool{
	Name: "remove_dynamic_symbols", Group: "symbols", Mode: Lite,
	Description: "Forget the run-time names that an agent registered.",
	Example:     "remove-dynamic-symbols --agent-id planner",
}, removeDynamic)

var getDynamicTool = declare(Tool{
	Name: "get_dynamic_symbols", Group: "symbols", Mode: Standard, ReadOnly: true,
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

func registerDynamic(c *call, args *registerDynamicArgs) (RegisteredSymbols, error) {
	result := RegisteredSymbols{Errors: []string{}}
	var symbols []store.DynamicSymbol
	for i, item := range args.Symbols {
		s, err := dynamicSymbol(c, item)
		if err != nil {
			result.Errors = append(result.Errors, fmt.Sprintf("Symbol %d: %v", i+1, err))
			continue
		}
		s.Agent = c.agent(args.AgentID)
		symbols = append(symbols, s)
	}
	result.Stored = len(symbols)
	return result, c.remember(func(tx *store.Tx) error {
		dynamic.Register(tx, symbols)
		return nil
	})
}

// dynamicSymbol checks one item of register_dynamic_symbols.
func dynamicSymbol(c *call, item map[string]json.RawMessage) (s store.DynamicSymbol, err error) {
	fields := map[string]any{
		"name": &s.Name, "kind": &s.Kind, "role": &s.Role, "document_path": &s.Path, "line_number": &s.Line, "container": &s.Container,
	}
	for _, key := range slices.Sorted(maps.Keys(item)) {
		field := Arg{Type: "string"}
		if key == "line_number" {
			field.Type = "integer"
		}
		switch raw := item[key]; {
		case fields[key] == nil:
			return s, fmt.Errorf("unknown key %q; the keys are %s", textfile.Clip(key, maxQuoted), strings.Join(slices.Sorted(maps.Keys(fields)), ", "))
		case len(raw) > maxNameBytes:
			return s, fmt.Errorf("%s has more than %d bytes", key, maxNameBytes)
		case string(raw) != "null":
			if value, err := field.coerce(raw); err != nil || json.Unmarshal(value, fields[key]) != nil {
				return s, fmt.Errorf("%s must be %s", key, field.expected())
			}
		}
	}
	if s, err = dynamic.Normalize(s); err != nil {
		return s, err
	}
	s.Path, err = c.rel(s.Path)
	return s, err
}

type removeDynamicArgs struct {
	AgentID string `json:"agent_id" help:"Whose symbols to remove; your own unless set."`
}

// RemovedSymbols is the result of remove_dynamic_symbols.
type RemovedSymbols struct {
	Removed int `json:"removed"`
}

func removeDynamic(c *call, args *removeDynamicArgs) (result RemovedSymbols, err error) {
	agent := c.agent(args.AgentID)
	var others []string
	err = c.remember(func(tx *store.Tx) error {
		result.Removed, others = dynamic.Remove(tx, agent)
		return nil
	})
	if result.Removed == 0 && len(others) > 0 {
		c.notice("Agent %q has no symbols. agent_id can name one that has: %s.", agent, strings.Join(others, ", "))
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

func getDynamic(c *call, args *getDynamicArgs) ([]DynamicRow, error) {
	var symbols []store.DynamicSymbol
	err := c.recall(func(tx *store.Tx) error {
		symbols = dynamic.List(tx, args.AgentID)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return page(c, "symbols", len(symbols), args.Offset, args.Limit, func(i int) (DynamicRow, error) {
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
