package imports

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// A jsonValue keeps the order of an object's keys, which package.json gives a meaning. Asking for a
// part that is missing or of another type gives the zero value.
type jsonValue struct {
	set   bool // present, even if null
	text  string
	keys  []string    // of an object
	items []jsonValue // of an object or array
}

func (v jsonValue) get(key string) jsonValue {
	for i := len(v.keys) - 1; i >= 0; i-- {
		if v.keys[i] == key {
			return v.items[i]
		}
	}
	return jsonValue{}
}

// texts returns a string, or the strings of an array.
func (v jsonValue) texts() []string {
	if v.text != "" {
		return []string{v.text}
	}
	var texts []string
	for _, item := range v.items {
		if item.text != "" {
			texts = append(texts, item.text)
		}
	}
	return texts
}

// parseJSON reads the text of a configuration file, which may have comments and trailing commas.
// A fault gives a warning and the zero value.
func (r *Resolver) parseJSON(name, text string) jsonValue {
	data := strictJSON([]byte(text))
	if len(bytes.TrimSpace(data)) == 0 {
		return jsonValue{}
	}
	// This also bounds the nesting.
	if syntax, bad := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage))); bad {
		line := 1 + bytes.Count(data[:max(0, syntax.Offset-1)], []byte("\n"))
		r.warn(name, fmt.Errorf("line %d: %w", line, syntax))
		return jsonValue{}
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decodeValidJSON(decoder)
}

func decodeValidJSON(d *json.Decoder) jsonValue {
	v := jsonValue{set: true}
	token, _ := d.Token()
	switch token := token.(type) {
	case string:
		v.text = token
	case json.Delim:
		for d.More() {
			if token == '{' {
				v.keys = append(v.keys, decodeValidJSON(d).text)
			}
			v.items = append(v.items, decodeValidJSON(d))
		}
		_, _ = d.Token()
	}
	return v
}

// strictJSON blanks comments and trailing commas in place.
func strictJSON(data []byte) []byte {
	blankThrough := func(start int, closer string) {
		end := len(data)
		if n := bytes.Index(data[start+2:], []byte(closer)); n >= 0 {
			end = start + 2 + n + len(closer)
		}
		for i := start; i < end; i++ {
			if data[i] != '\n' {
				data[i] = ' '
			}
		}
	}
	last := 0 // the latest byte that is not blank
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '/' && bytes.HasPrefix(data[i:], []byte("//")):
			blankThrough(i, "\n")
		case c == '/' && bytes.HasPrefix(data[i:], []byte("/*")):
			blankThrough(i, "*/")
		case c == '"':
			last = i
			for i++; i < len(data) && data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
		case c > ' ':
			if (c == '}' || c == ']') && data[last] == ',' {
				data[last] = ' '
			}
			last = i
		}
	}
	return data
}
