package call

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"stele-context/internal/text/textfile"
)

// truncationBytes is room for a _truncated key that a reply did not have before.
const truncationBytes = 300

// Answer runs a tool and returns a reply within the cap, measured on the blocks that are sent.
func (c *Call) Answer(t *Tool, args any) (*Reply, error) {
	reply, err := c.fitted(t, args)
	if err == nil {
		reply.Tool = t
	}
	return reply, err
}

func (c *Call) fitted(t *Tool, args any) (*Reply, error) {
	var workspaceNotices []string
	if !t.NoProject {
		workspaceNotices = c.carryMemory()
	}
	for {
		result, err := c.run(t, args)
		if t.ReadOnly && err == nil {
			err = c.Ctx.Err() // What was cut short is no answer.
		}
		if err != nil {
			return nil, err
		}
		if !t.NoProject {
			workspaceNotices = append(workspaceNotices, c.Workspace.TakeNotices()...)
		}
		c.Notes.Notices = append(c.Notes.Notices, workspaceNotices...)
		r := NewReply(result, c.encode(result), c.Notes)
		if c.Request.Policy.AnySize {
			return r, nil
		}
		excess := r.Size() - c.MaxBytes()
		switch {
		case excess <= 0:
			return r, nil
		case !t.ReadOnly || c.Paged.shown <= 1 || c.withheld >= c.MaxBytes():
			return c.Shortened(result), nil
		// Only the tool knows how its rows map to offsets and counts, so it pages again in less room.
		case c.withheld == 0:
			c.withheld = max(0, c.Room()) + excess + truncationBytes
		default:
			c.withheld = c.MaxBytes()
		}
	}
}

// encode returns the JSON of the result of the present run.
func (c *Call) encode(result any) []byte {
	if c.encoded == nil {
		c.encoded = Encode(result)
	}
	return c.encoded
}

func (c *Call) run(t *Tool, args any) (result any, err error) {
	run := func() (err error) {
		if c.base != nil {
			if err := c.compareWith(c.base); err != nil {
				return err
			}
		}
		result, err = c.runWherePathsLead(t, args)
		return err
	}
	if t.OwnView || t.NoProject {
		c.draft = draft{}
		err = run()
	} else if early, ok := args.(previewer); ok && c.Patience > 0 && c.base == nil {
		err = c.readEarly(early, run)
	} else {
		err = c.Read(run)
	}
	return result, err
}

// Shortened cuts the largest lists and strings of a result from the end, no further than it must.
func (c *Call) Shortened(result any) *Reply {
	tree := parse(Encode(result))
	best := c.within(result, tree, leastPartBytes)
	if best.Size() > c.MaxBytes() {
		// Objects nested in objects can pass the cap with no large part.
		t := c.newTruncation()
		t.Fields, t.Hint = []string{tree.key}, "The result is too large to send: ask for less."
		return NewReply(nil, []byte("{}"), Notes{Truncated: t})
	}
	for fits, tooLarge := leastPartBytes, c.MaxBytes(); tooLarge-fits > leastPartBytes/2; {
		partBytes := (fits + tooLarge) / 2
		if r := c.within(result, tree, partBytes); r.Size() <= c.MaxBytes() {
			best, fits = r, partBytes
		} else {
			tooLarge = partBytes
		}
	}
	return best
}

// within returns the reply with no list or string larger than partBytes.
func (c *Call) within(result any, tree node, partBytes int) *Reply {
	s := shortener{partBytes: partBytes}
	notes := Notes{Worktree: c.Notes.Worktree, OverlayFiles: c.Notes.OverlayFiles}
	if c.Notes.Notices != nil {
		notices := parse(Encode(struct {
			List []string `json:"notices"`
		}{c.Notes.Notices}))
		s.write(notices.items[0], 2)
		_ = json.Unmarshal(s.out, &notes.Notices) // A list of strings stays one.
		s.out = nil
	}
	if plain, ok := result.(plainText); ok {
		whole := strings.ToValidUTF8(plain.PlainText(), "\uFFFD")
		text := textfile.Clip(whole, partBytes)
		if text != whole {
			s.losses = append(s.losses, loss{field: "the text"})
		}
		notes.Truncated = c.truncationAfter(&s)
		r := NewReply(result, Encode(result), notes)
		r.text = &text
		return r
	}
	s.write(tree, 0)
	notes.Truncated = c.truncationAfter(&s)
	return NewReply(result, s.out, notes)
}

// truncationAfter adds a shortener's losses to what the tool itself left out.
func (c *Call) truncationAfter(s *shortener) *Truncation {
	if len(s.losses) == 0 {
		return c.Notes.Truncated
	}
	t := c.newTruncation()
	if c.Notes.Truncated != nil {
		*t = *c.Notes.Truncated
		t.Fields = slices.Clone(t.Fields)
	}
	for _, l := range s.losses {
		t.Items += l.total - l.kept
		if !slices.Contains(t.Fields, l.field) {
			t.OriginalCount += l.total
		}
		isPage := l.total > 0 && l.total == c.Paged.shown && (l.depth == 0 || l.depth == 1 && l.field == c.Paged.field)
		if isPage && c.TakesOffset {
			t.NextOffset = c.Paged.offset + l.kept
			t.Hint = pagingHint(c.Paged.field, c.Paged.Total, l.kept, t.NextOffset)
		}
	}
	for _, field := range s.fields() {
		if !slices.Contains(t.Fields, field) {
			t.Fields = append(t.Fields, field)
		}
	}
	t.Hint = strings.TrimSpace(fmt.Sprintf("%s Cut short to fit %d bytes: %s.", t.Hint, c.MaxBytes(), strings.Join(s.fields(), ", ")))
	return t
}
