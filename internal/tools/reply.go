package tools

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"strings"
)

const (
	// defaultReplyBytes fits every client: VS Code diverts a result over 8,192 bytes to a file.
	defaultReplyBytes = 8000
	// frameBytes is the room kept for the keys around a result's rows.
	frameBytes = 900
)

// A Reply is the result of a call, in the forms that front ends send.
type Reply struct {
	// Value is the tool's typed result.
	Value any
	// JSON is Value, compact. An object has gained the keys of Notes.
	JSON []byte
	// Notes says what was cut and what else the caller should know.
	Notes Notes
}

// Notes are what a reply says about itself.
type Notes struct {
	Truncated *Truncation `json:"_truncated,omitempty"`
	Notices   []string    `json:"notices,omitempty"`
}

// A Truncation counts the rows that a reply leaves out.
type Truncation struct {
	Items         int      `json:"truncated_items"`
	OriginalCount int      `json:"original_count"`
	Fields        []string `json:"fields"`
	NextOffset    int      `json:"next_offset,omitempty"`
	Tier          string   `json:"tier"`
	MaxBytes      int      `json:"max_bytes,omitempty"`
	Hint          string   `json:"hint"`
}

// Lines returns the notes as sentences.
func (n Notes) Lines() []string {
	if n.Truncated == nil {
		return n.Notices
	}
	return append([]string{n.Truncated.Hint}, n.Notices...)
}

func (n Notes) empty() bool { return n.Truncated == nil && n.Notices == nil }

// A plainText result is sent to models as text, which spares them JSON's escapes.
type plainText interface{ PlainText() string }

// Blocks returns the text blocks of an MCP result.
func (r *Reply) Blocks() []string {
	if text, ok := r.Value.(plainText); ok {
		return []string{strings.Join(append([]string{text.PlainText()}, r.Notes.Lines()...), "\n")}
	}
	if r.JSON[0] == '[' && !r.Notes.empty() {
		return []string{string(r.JSON), string(encode(r.Notes))}
	}
	return []string{string(r.JSON)}
}

// A draft is what a call has said about its reply so far.
type draft struct {
	notes Notes
	// spent counts the bytes of the rows made so far.
	spent int
}

func (c *call) notice(format string, args ...any) {
	c.notes.Notices = append(c.notes.Notices, fmt.Sprintf(format, args...))
}

// maxBytes is the most that this reply may take.
func (c *call) maxBytes() int {
	switch {
	case c.request.CommandLine:
		return math.MaxInt32
	case c.wide:
		return c.host.tier.maxBytes
	}
	return defaultReplyBytes
}

// room is how many more bytes of rows fit the reply.
func (c *call) room() int { return c.maxBytes() - frameBytes - c.spent }

// reserve takes room for a part of the reply that is not rows.
func (c *call) reserve(v any) { c.spent += len(encode(v)) + 1 }

// page makes the rows from offset on, out of total, until there are limit of them (0 for no
// limit) or the reply is full. It always makes one, so that paging advances, and notes the rest.
func page[R any](c *call, field string, total, offset, limit int, row func(i int) (R, error)) ([]R, error) {
	rows := []R{}
	for i := offset; i < total && (limit == 0 || len(rows) < limit); i++ {
		r, err := row(i)
		if err != nil {
			return nil, err
		}
		size := len(encode(r)) + 1
		if size > c.room() && len(rows) > 0 {
			break
		}
		c.spent += size
		rows = append(rows, r)
	}
	c.cut(field, total, offset, len(rows))
	return rows, nil
}

// pageOf is page for rows that already exist.
func pageOf[R any](c *call, field string, all []R, offset, limit int) []R {
	rows, _ := page(c, field, len(all), offset, limit, func(i int) (R, error) { return all[i], nil })
	return rows
}

// cut notes that a field shows only some of its rows, unless they reach to the end.
func (c *call) cut(field string, total, offset, shown int) {
	next := offset + shown
	if next >= total {
		return
	}
	t := c.notes.Truncated
	if t == nil {
		t = &Truncation{Tier: c.host.tier.name}
		if !c.request.CommandLine {
			t.MaxBytes = c.maxBytes()
		}
		c.notes.Truncated = t
	}
	t.Items += total - next
	t.OriginalCount += total
	t.Fields = append(t.Fields, field)
	t.NextOffset = next
	t.Hint = strings.TrimSpace(fmt.Sprintf("%s Showing %d of %d %s; offset=%d gives the next.", t.Hint, shown, total, field, next))
}

func (c *call) reply(result any) *Reply {
	c.notes.Notices = append(c.notes.Notices, c.workspace.TakeNotices()...)
	r := &Reply{Value: result, JSON: encode(result), Notes: c.notes}
	if r.JSON[0] == '{' && len(r.JSON) > 2 && !r.Notes.empty() {
		r.JSON[len(r.JSON)-1] = ','
		r.JSON = append(r.JSON, encode(r.Notes)[1:]...)
	}
	return r
}

// encode returns compact JSON that leaves <, > and & readable.
func encode(v any) []byte {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	if err := enc.Encode(v); err != nil {
		panic(fmt.Sprintf("encoding a %T: %v", v, err))
	}
	return bytes.TrimSuffix(buf.Bytes(), []byte("\n"))
}
