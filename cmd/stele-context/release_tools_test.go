package main

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
)

type toolSchema struct {
	Type       string
	Enum       []any
	Items      *toolSchema
	Properties map[string]toolSchema
	Required   []string
}

// A modeListing joins a server's answers to tools/list and prompts/list.
type modeListing struct {
	Tools []struct {
		Name        string
		InputSchema toolSchema
		Annotations struct{ ReadOnlyHint bool }
	}
	Prompts []struct{ Name string }
}

const listingRequests = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"script","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/list"}
{"jsonrpc":"2.0","id":3,"method":"prompts/list"}
`

func (s *script) listing(flags ...string) modeListing {
	s.stdin = listingRequests
	s.check(s.run(s.program("stele-context-mcp", flags...)))
	var reply struct{ Result modeListing }
	for line := range strings.Lines(s.stdout) {
		s.check(json.Unmarshal([]byte(line), &reply))
	}
	return reply.Result
}

var modeChoices = regexp.MustCompile(`^serve-mcp --mcp-mode NAME (\w+)$`)

func TestReleasedModesAndArguments(t *testing.T) {
	t.Parallel()
	s := releaseProject(t, "cli")
	listings, help := map[string]modeListing{"default": s.listing()}, facts{}
	help.addCommand(s, "serve-mcp")
	for fact := range help {
		if choice := modeChoices.FindStringSubmatch(fact); choice != nil {
			listings[choice[1]] = s.listing("--mcp-mode", choice[1])
		}
	}
	modes, arguments := facts{}, facts{}
	for mode, listing := range listings {
		for _, prompt := range listing.Prompts {
			modes.add(mode, "prompt", prompt.Name)
		}
		for _, tool := range listing.Tools {
			modes.add(mode, "tool", tool.Name)
		}
	}
	for _, tool := range listings["full"].Tools {
		arguments.addSchema(tool.Name, "", tool.InputSchema)
		for _, name := range tool.InputSchema.Required {
			arguments.add(tool.Name, "."+name, "required")
		}
		if tool.Annotations.ReadOnlyHint {
			arguments.add(tool.Name, "read-only")
		}
	}
	t.Run("modes", func(t *testing.T) { checkRelease(t, "modes.txt", modes) })
	t.Run("arguments", func(t *testing.T) { checkRelease(t, "arguments.txt", arguments) })
}

func (f facts) addSchema(tool, path string, schema toolSchema) {
	// An enum has no line for its bare type, so a free argument that becomes an enum is a loss.
	if schema.Enum == nil && path != "" {
		f.add(tool, path, schema.Type)
	}
	for _, value := range schema.Enum {
		f.add(tool, path, schema.Type, fmt.Sprint(value))
	}
	if schema.Items != nil {
		f.addSchema(tool, path+"[]", *schema.Items)
	}
	for name, property := range schema.Properties {
		f.addSchema(tool, path+"."+name, property)
	}
}
