package jsonc

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// Delete undoes Set to the byte, and so must tell an object that Set made from one that was empty.
// The layout tells: an object made by Set has its member on a new line, while one that was empty
// gets it right behind the brace. Likewise a root that Set adds to a blank text has no final line end.

// An Object is written with its members in order.
type Object []Member

// A Member's value is a string, a bool, a []string or an Object.
type Member struct {
	Key   string
	Value any
}

// Format returns the text of a new file that holds o.
func Format(o Object) string { return layout{"\n", "  "}.format(o, "") + "\n" }

// Set returns the text with value at path. It adds the objects that are missing on the way.
func (d *Document) Set(path []string, value any) (string, error) {
	l := d.layout()
	if d.Root == nil {
		text := d.text
		if strings.Contains(text[strings.LastIndex(text, "\n")+1:], "//") {
			text += l.eol
		}
		return text + l.format(nest(path, value), ""), nil
	}
	v, name := d.Root, "the file's content"
	for i, key := range path {
		if !v.IsObject() {
			return "", errorAt(d.text, v.start, "%s is not an object", name)
		}
		if v.Get(key) == nil {
			return d.insert(v, Member{key, nest(path[i+1:], value)}), nil
		}
		v, name = v.Get(key), quote(key)
	}
	return d.text[:v.start] + l.format(value, d.indentAt(v.start)) + d.text[v.end:], nil
}

func nest(path []string, value any) any {
	for _, key := range slices.Backward(path) {
		value = Object{{key, value}}
	}
	return value
}

// insert makes m the first member, which leaves every comma and comment of the others in place.
func (d *Document) insert(object *Value, m Member) string {
	l, at := d.layout(), object.start+1
	text := l.member(m, d.indentAt(at))
	if len(object.Items) > 0 {
		p := parser{text: d.text, at: at}
		if p.skipLine(); p.at < object.Items[0].keyStart {
			indent := d.indentAt(object.Items[0].keyStart)
			at, text = p.at, l.eol+indent+l.member(m, indent)
		}
		text += ","
	}
	return d.text[:at] + text + d.text[at:]
}

// Delete returns the text without the member at path, and without the objects that Set made to hold
// it. gone reports that the text is what Format makes of that member alone, so that no file is needed.
func (d *Document) Delete(path []string) (text string, gone bool) {
	if d.Root.Get(path...) == nil {
		return d.text, false
	}
	for n := len(path); n > 0; n-- {
		if parent := d.Root.Get(path[:n-1]...); !d.onlyWraps(parent) {
			return d.cut(parent, parent.Get(path[n-1])), false
		}
	}
	before, after := d.text[:d.Root.start], d.text[d.Root.end:]
	if after == "" {
		return before, false
	}
	return before + "{}" + after, before == "" && after == "\n"
}

// onlyWraps reports whether the object holds one member, on a new line, and no comment.
func (d *Document) onlyWraps(object *Value) bool {
	first := object.Items[0]
	before, after := d.text[object.start+1:first.keyStart], d.text[first.end:object.end-1]
	return strings.Contains(before, "\n") && strings.TrimSpace(before) == "" && strings.TrimSpace(after) == ""
}

// cut takes a member and one comma out of its object.
func (d *Document) cut(object, member *Value) string {
	before, after := d.text[:member.keyStart], d.text[member.end:]
	if member.comma > 0 {
		after = d.text[member.end:member.comma] + d.text[member.comma+1:]
	} else if i := slices.Index(object.Items, member); i > 0 {
		comma := object.Items[i-1].comma
		before = before[:comma] + before[comma+1:]
	}
	// A member with lines of its own takes them along.
	above, startsLine := strings.CutSuffix(strings.TrimRight(before, " \t"), "\n")
	if startsLine && strings.ContainsAny(strings.TrimLeft(after, " \t")[:1], "\r\n") {
		before = strings.TrimSuffix(above, "\r")
	}
	return before + after
}

// indentAt returns the indentation of the line that holds offset.
func (d *Document) indentAt(offset int) string {
	line := d.text[strings.LastIndex(d.text[:offset], "\n")+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// A layout is a document's line end and step of indentation.
type layout struct{ eol, step string }

func (d *Document) layout() layout {
	l := layout{"\n", "  "}
	if strings.Contains(d.text, "\r\n") {
		l.eol = "\r\n"
	}
	if d.Root.IsObject() && len(d.Root.Items) > 0 {
		l.step = cmp.Or(d.indentAt(d.Root.Items[0].keyStart), l.step)
	}
	return l
}

func (l layout) member(m Member, indent string) string {
	return quote(m.Key) + ": " + l.format(m.Value, indent)
}

func (l layout) format(value any, indent string) string {
	var parts []string
	switch value := value.(type) {
	case Object:
		for _, m := range value {
			parts = append(parts, l.eol+indent+l.step+l.member(m, indent+l.step))
		}
		return "{" + strings.Join(parts, ",") + l.eol + indent + "}"
	case []string:
		for _, text := range value {
			parts = append(parts, quote(text))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return quote(value)
}

func quote(scalar any) string {
	text, _ := json.Marshal(scalar) // A string or a bool always encodes.
	return string(text)
}
