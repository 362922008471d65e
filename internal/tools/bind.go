package tools

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"stele-context/internal/text/spell"
	"stele-context/internal/text/textfile"
)

// maxQuoted bounds how much of a bad value an error repeats.
const maxQuoted = 80

// bind checks the request's arguments and returns them as a pointer to the tool's struct.
func (c *call) bind(t *Tool) (any, error) {
	declared := t.Args()
	names := make([]string, len(declared))
	for i, arg := range declared {
		names[i] = arg.Name
	}
	c.takesOffset = slices.Contains(names, "offset")
	for _, name := range slices.Sorted(maps.Keys(c.request.Args)) {
		if !slices.Contains(names, name) {
			return nil, usageError(
				fmt.Sprintf("%s: unknown argument %q.%s", t.Name, textfile.Clip(name, maxQuoted), didYouMean(name, names)),
				signature(declared))
		}
	}

	args := reflect.New(t.args)
	for _, arg := range declared {
		raw := c.request.Args[arg.Name]
		if c.gave(arg.Name) {
			c.wide = c.wide || arg.isLimit
		} else if fallback := c.defaultOf(arg); fallback != "" {
			raw = Encode(fallback)
		} else if arg.Required {
			return nil, usageError(
				fmt.Sprintf("%s: missing argument %q (%s).", t.Name, arg.Name, arg.Type), signature(declared))
		} else {
			continue
		}
		target := any(&c.project)
		if arg.field != nil {
			target = args.Elem().FieldByIndex(arg.field).Addr().Interface()
		} else if arg.Name == worktreeArg.Name {
			target = &c.worktree
		}
		value, err := arg.coerce(raw)
		if err != nil || json.Unmarshal(value, target) != nil {
			return nil, usageError(
				fmt.Sprintf("%s: argument %q must be %s, not %s.",
					t.Name, arg.Name, arg.expected(), textfile.Clip(string(raw), maxQuoted)),
				arg.Help)
		}
	}
	return args.Interface(), nil
}

// gave reports whether the caller named the argument. Models often send null for "no value".
func (c *call) gave(name string) bool {
	raw, ok := c.request.Args[name]
	return ok && string(raw) != "null"
}

func (c *call) defaultOf(arg Arg) string {
	if c.request.CommandLine {
		return arg.CLIDefault
	}
	return arg.Default
}

// coerce rewrites the forms that clients really send, such as "10" or a lone string for a list,
// as JSON of the argument's type.
func (a Arg) coerce(raw json.RawMessage) (json.RawMessage, error) {
	text := string(raw)
	quoted := json.Unmarshal(raw, &text) == nil
	trimmed := strings.TrimSpace(text)
	switch a.Type {
	case "string":
		if _, err := strconv.ParseFloat(text, 64); !quoted && err != nil {
			return nil, err
		}
		if a.Enum == nil {
			return Encode(text), nil
		}
		if choice := strings.ToLower(trimmed); slices.Contains(a.Enum, choice) {
			return Encode(choice), nil
		}
		return nil, strconv.ErrSyntax
	case "boolean":
		value, err := strconv.ParseBool(strings.ToLower(trimmed))
		return Encode(value), err
	case "integer":
		n, err := strconv.ParseFloat(trimmed, 64)
		if err != nil || n != math.Trunc(n) || n < 0 && !a.isLimit || math.Abs(n) > math.MaxInt32 {
			return nil, strconv.ErrRange
		}
		return Encode(max(0, int(n))), nil
	case "number":
		n, err := strconv.ParseFloat(trimmed, 64)
		return strconv.AppendFloat(nil, n, 'g', -1, 64), err
	case "array":
		isList := strings.HasPrefix(trimmed, "[") && json.Valid([]byte(trimmed))
		if quoted && !isList && a.Items == "string" {
			return Encode([]string{text}), nil
		}
	}
	return json.RawMessage(trimmed), nil
}

func (a Arg) expected() string {
	switch {
	case a.Enum != nil:
		return "one of " + strings.Join(a.Enum, ", ")
	case a.Type == "integer":
		return fmt.Sprintf("a whole number from 0 to %d", math.MaxInt32)
	case a.Type == "boolean":
		return "true or false"
	case a.Type == "array":
		return "an array of " + a.Items + "s"
	case a.Type == "object":
		return "an object"
	}
	return "a " + a.Type
}

func signature(args []Arg) string {
	var required, optional []string
	for _, arg := range args {
		if arg.Required {
			required = append(required, arg.Name)
		} else {
			optional = append(optional, arg.Name)
		}
	}
	text := "Optional: " + strings.Join(optional, ", ") + "."
	if required != nil {
		text = "Required: " + strings.Join(required, ", ") + ". " + text
	}
	return text
}

func didYouMean(word string, choices []string) string {
	if near := spell.Nearest(word, choices); near != "" {
		return fmt.Sprintf(" Did you mean %q?", near)
	}
	return ""
}
