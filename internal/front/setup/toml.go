package setup

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"stele-context/internal/sys/version"
	"stele-context/internal/text/toml"
)

const (
	tomlServers = "mcp_servers"
	forwardKey  = "env_vars"
)

// tomlFormat is Codex's: a table [mcp_servers.NAME] for each server.
type tomlFormat struct{}

// ownParts returns the parts of the server's table, with keys that start below it.
func ownParts(text string) (own []toml.Part, err error) {
	parts, err := toml.Outline(text)
	for _, part := range parts {
		if part.Key[0] != tomlServers {
			continue
		}
		if len(part.Key) == 1 && part.Kind != toml.Header {
			return nil, fmt.Errorf("line %d: %s is set with =, so no table can join it; write each server as [%[2]s.NAME]", part.Line, tomlServers)
		}
		if len(part.Key) > 1 && part.Key[1] == version.Name {
			part.Key = part.Key[2:]
			own = append(own, part)
		}
	}
	return own, err
}

func partNamed(parts []toml.Part, key ...string) toml.Part {
	if i := slices.IndexFunc(parts, func(p toml.Part) bool { return slices.Equal(p.Key, key) }); i >= 0 {
		return parts[i]
	}
	return toml.Part{}
}

func (tomlFormat) read(text string) (*entry, error) {
	parts, err := ownParts(text)
	if len(parts) == 0 {
		return nil, err
	}
	e := &entry{disabled: partNamed(parts, "enabled").Value == false}
	e.envMode, _ = partNamed(parts, "env", modeVariable).Value.(string)
	for _, part := range parts {
		if len(part.Key) == 2 && part.Key[0] == "env" {
			e.variables = append(e.variables, part.Key[1])
		}
	}
	forwarded, _ := partNamed(parts, forwardKey).Value.([]any)
	for _, item := range forwarded {
		if name, ok := item.(string); ok {
			e.variables = append(e.variables, name)
		}
	}
	command, args := partNamed(parts, "command"), partNamed(parts, "args")
	if command.Key == nil {
		return e, nil
	}
	words, isList := args.Value.([]any)
	if args.Key != nil && !isList {
		return nil, fmt.Errorf("line %d: args is not a list", args.Line)
	}
	for _, word := range append([]any{command.Value}, words...) {
		text, ok := word.(string)
		if !ok {
			return nil, fmt.Errorf("line %d: the command or an argument is not a string", command.Line)
		}
		e.line = append(e.line, text)
	}
	return e, nil
}

func (tomlFormat) add(text *string, line []string) (string, error) {
	return appendBlock(text, fmt.Sprintf("[%s.%s]\ncommand = %s\nargs = %s", tomlServers, version.Name, tomlString(line[0]), tomlList(line[1:]))), nil
}

func (tomlFormat) update(text string, old, line []string) (string, error) {
	parts, err := ownParts(text)
	if err != nil {
		return "", err
	}
	command, args := partNamed(parts, "command"), partNamed(parts, "args")
	program, list := tomlString(line[0]), tomlList(line[1:])
	switch {
	case slices.Equal(old[1:], line[1:]):
	case args.Key == nil:
		if text, err = addKey(text, command, "args", list); err != nil {
			return "", err
		}
	case args.Start > command.Start:
		text = text[:args.Start] + list + text[args.End:]
	default:
		return text[:args.Start] + list + text[args.End:command.Start] + program + text[command.End:], nil
	}
	return text[:command.Start] + program + text[command.End:], nil
}

func (tomlFormat) forward(text string, names []string) (string, error) {
	parts, err := ownParts(text)
	if err != nil {
		return "", err
	}
	list, old := tomlList(names), partNamed(parts, forwardKey)
	if old.Key == nil {
		return addKey(text, partNamed(parts, "command"), forwardKey, list)
	}
	if _, isList := old.Value.([]any); !isList {
		return "", fmt.Errorf("line %d: %s is not a list", old.Line, forwardKey)
	}
	// At the front, the names cannot end up in a comment.
	return text[:old.Start] + strings.TrimSuffix(list, "]") + ", " + text[old.Start+1:], nil
}

// addKey puts a key after the entry's command.
func addKey(text string, command toml.Part, name, value string) (string, error) {
	if command.To == 0 {
		return text[:command.End] + ", " + name + " = " + value + text[command.End:], nil
	}
	// The new key is spelt like its neighbour, which may be dotted.
	key := text[command.From:command.Start]
	i := strings.LastIndex(key, "command")
	if i < 0 {
		return "", fmt.Errorf("line %d: write the key as command", command.Line)
	}
	end := len(strings.TrimSuffix(text[:command.To], "\r"))
	return text[:end] + lineEnd(text) + key[:i] + name + key[i+len("command"):] + value + text[end:], nil
}

func (tomlFormat) remove(text string) (*string, error) {
	parts, err := ownParts(text)
	if err != nil {
		return nil, err
	}
	rest := &text
	for _, part := range slices.Backward(parts) {
		if part.To > 0 && rest != nil {
			rest = cutLines(*rest, part.From, min(part.To, len(*rest)), part.Kind == toml.Header)
		}
	}
	return rest, nil
}

// tomlString uses JSON's escapes, all of which TOML has. Only DEL needs one more.
func tomlString(text string) string {
	quoted, _ := json.Marshal(text) // A string always encodes.
	return strings.ReplaceAll(string(quoted), "\x7f", `\u007f`)
}

func tomlList(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = tomlString(word)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
