package jsonc

import (
	"encoding/json"
	"strings"
	"unicode/utf8"
)

// A Value is a part of a document.
type Value struct {
	// Items are the members of an object or the elements of an array.
	Items []*Value

	raw, key string
	// The offsets of the member's key, of the value, of its end, and of the comma after it or 0.
	keyStart, start, end, comma int
}

// IsObject reports whether v is an object. Like the other methods of Value, it accepts nil.
func (v *Value) IsObject() bool { return v != nil && v.raw[0] == '{' }

// IsArray reports whether v is an array.
func (v *Value) IsArray() bool { return v != nil && v.raw[0] == '[' }

// Text returns the value of a string.
func (v *Value) Text() (text string, ok bool) {
	if v == nil || v.raw[0] != '"' {
		return "", false
	}
	if !strings.Contains(v.raw, `\`) && utf8.ValidString(v.raw) {
		return v.raw[1 : len(v.raw)-1], true
	}
	var decoded string
	err := json.Unmarshal([]byte(v.raw), &decoded)
	return decoded, err == nil
}

// String returns the value of a string, and "" for anything else.
func (v *Value) String() string {
	text, _ := v.Text()
	return text
}

// Strings returns a string, or the strings among the Items. It leaves out empty ones.
func (v *Value) Strings() []string {
	if text := v.String(); text != "" {
		return []string{text}
	}
	var texts []string
	for _, item := range v.Values() {
		if text := item.String(); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// Values returns the Items of a value that may be nil.
func (v *Value) Values() []*Value {
	if v == nil {
		return nil
	}
	return v.Items
}

// Key returns the name that v has in its object.
func (v *Value) Key() string {
	if v == nil {
		return ""
	}
	return v.key
}

// Keys returns the keys of an object, in the order of the text.
func (v *Value) Keys() []string {
	if !v.IsObject() {
		return nil
	}
	keys := make([]string, len(v.Items))
	for i, member := range v.Items {
		keys[i] = member.key
	}
	return keys
}

// Raw returns v as it is written.
func (v *Value) Raw() string {
	if v == nil {
		return ""
	}
	return v.raw
}

// Get follows keys through objects, and returns nil if one is missing. Of equal keys the last counts.
func (v *Value) Get(keys ...string) *Value {
	for _, key := range keys {
		if !v.IsObject() {
			return nil
		}
		members := v.Items
		v = nil
		for _, member := range members {
			if member.key == key {
				v = member
			}
		}
	}
	return v
}
