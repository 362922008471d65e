package graph

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"stele-context/internal/text/textfile"
)

// BoundariesFile holds a project's rules, at its root.
const BoundariesFile = "stellaris.boundaries.json"

const maxGlobBytes = 1000

// ParseBoundaries reads the content of a [BoundariesFile]. Its errors start with the file and line.
func ParseBoundaries(raw []byte) ([]Boundary, error) {
	text := textfile.Decode(raw)
	r := ruleReader{text, json.NewDecoder(bytes.NewReader(text))}
	if bad, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		return nil, ruleError(r.lineAt(bad.Offset-1), "not valid JSON: %v", bad)
	}
	var rules []Boundary
	line, err := r.object("the file", []string{"deny", "$schema"}, func(key string) (err error) {
		if key == "deny" {
			rules, err = r.rules()
		} else {
			_, err = r.string(key)
		}
		return err
	})
	if err == nil && rules == nil {
		err = ruleError(line, `the file has no "deny" list`)
	}
	return rules, err
}

func ruleError(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", BoundariesFile, line, fmt.Sprintf(format, args...))
}

// A ruleReader walks JSON that is known to be valid. It goes by tokens because decoding into a
// struct tells no line for an unknown key, and lets a repeated key replace the first.
type ruleReader struct {
	text    []byte
	decoder *json.Decoder
}

func (r ruleReader) lineAt(offset int64) int {
	return 1 + bytes.Count(r.text[:max(offset, 0)], []byte("\n"))
}

func (r ruleReader) line() int { return r.lineAt(r.decoder.InputOffset()) }

// next returns nil for a number out of range, which no caller accepts anyway.
func (r ruleReader) next() json.Token {
	token, _ := r.decoder.Token()
	return token
}

func (r ruleReader) string(key string) (string, error) {
	value, ok := r.next().(string)
	if !ok {
		return "", ruleError(r.line(), "%q must be a string", key)
	}
	return strings.TrimSpace(value), nil
}

// object calls member to read each value, and returns the line on which the object opens.
func (r ruleReader) object(what string, keys []string, member func(key string) error) (line int, err error) {
	if r.next() != json.Delim('{') {
		return 0, ruleError(r.line(), "%s must be an object", what)
	}
	line = r.line()
	var seen []string
	for r.decoder.More() {
		key, _ := r.next().(string)
		switch {
		case !slices.Contains(keys, key):
			return 0, ruleError(r.line(), "unknown key %.60q; %s takes %s", key, what, strings.Join(keys, ", "))
		case slices.Contains(seen, key):
			return 0, ruleError(r.line(), "%s has %q twice", what, key)
		}
		seen = append(seen, key)
		if err := member(key); err != nil {
			return 0, err
		}
	}
	r.next()
	return line, nil
}

func (r ruleReader) rules() ([]Boundary, error) {
	if r.next() != json.Delim('[') {
		return nil, ruleError(r.line(), `"deny" must be a list of rules`)
	}
	rules := []Boundary{}
	for r.decoder.More() {
		values := map[string]string{}
		line, err := r.object("a rule", []string{"name", "from", "to", "reason"}, func(key string) (err error) {
			values[key], err = r.string(key)
			return err
		})
		if err != nil {
			return nil, err
		}
		for _, key := range []string{"from", "to"} {
			if values[key] == "" || len(values[key]) > maxGlobBytes {
				return nil, ruleError(line, "the rule needs %q, a glob of 1 to %d bytes", key, maxGlobBytes)
			}
		}
		rules = append(rules, Boundary{
			Name:   cmp.Or(values["name"], fmt.Sprintf("rule_%d", len(rules)+1)),
			From:   values["from"],
			To:     values["to"],
			Reason: cmp.Or(values["reason"], "No reason given."),
			Line:   line,
		})
	}
	r.next()
	return rules, nil
}
