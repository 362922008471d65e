package tools

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"stele-context/internal/text/textfile"
)

// truncationBytes is room for a _truncated key that a reply did not have before.
const truncationBytes = 300

// answer runs a tool and returns a reply within the cap, measured on the blocks that are sent.
func (c *call) answer(t *Tool, args any) (*Reply, error) {
	var workspaceNotices []string
	for {
		result, err := c.run(t, args)
		if err != nil {
			return nil, err
		}
		if !t.noProject {
			workspaceNotices = append(workspaceNotices, c.workspace.TakeNotices()...)
		}
		c.notes.Notices = append(c.notes.Notices, workspaceNotices...)
		r := newReply(result, Encode(result), c.notes)
		if c.uncapped() {
			return r, nil
		}
		excess := r.size() - c.maxBytes()
		switch {
		case excess <= 0:
			return r, nil
		case !t.ReadOnly || c.paged.shown <= 1 || c.withheld >= c.maxBytes():
			return c.shortened(result), nil
		// Only the tool knows how its rows map to offsets and counts, so it pages again in less room.
		case c.withheld == 0:
			c.withheld = max(0, c.room()) + excess + truncationBytes
		default:
			c.withheld = c.maxBytes()
		}
	}
}

func (c *call) run(t *Tool, args any) (result any, err error) {
	run := func() (err error) {
		if c.base != nil {
			if err := c.compareWith(c.base); err != nil {
				return err
			}
		}
		result, err = t.run(c, args)
		return err
	}
	if t.ownView || t.noProject {
		c.draft = draft{}
		err = run()
	} else {
		err = c.read(run)
	}
	return result, err
}

// shortened cuts the largest lists and strings of a result from the end, no further than it must.
func (c *call) shortened(result any) *Reply {
	tree := parse(Encode(result))
	best := c.within(result, tree, leastPartBytes)
	if best.size() > c.maxBytes() {
		// Objects nested in objects can pass the cap with no large part.
		t := c.newTruncation()
		t.Fields, t.Hint = []string{tree.key}, "The result is too large to send: ask for less."
		return newReply(nil, []byte("{}"), Notes{Truncated: t})
	}
	for fits, tooLarge := leastPartBytes, c.maxBytes(); tooLarge-fits > leastPartBytes/2; {
		partBytes := (fits + tooLarge) / 2
		if r := c.within(result, tree, partBytes); r.size() <= c.maxBytes() {
			best, fits = r, partBytes
		} else {
			tooLarge = partBytes
		}
	}
	return best
}

// within returns the reply with no list or string larger than partBytes.
func (c *call) within(result any, tree node, partBytes int) *Reply {
	s := shortener{partBytes: partBytes}
	notes := Notes{Worktree: c.notes.Worktree, OverlayFiles: c.notes.OverlayFiles}
	if c.notes.Notices != nil {
		notices := parse(Encode(struct {
			List []string `json:"notices"`
		}{c.notes.Notices}))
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
		r := newReply(result, Encode(result), notes)
		r.text = &text
		return r
	}
	s.write(tree, 0)
	notes.Truncated = c.truncationAfter(&s)
	return newReply(result, s.out, notes)
}

// truncationAfter adds a shortener's losses to what the tool itself left out.
func (c *call) truncationAfter(s *shortener) *Truncation {
	if len(s.losses) == 0 {
		return c.notes.Truncated
	}
	t := c.newTruncation()
	if c.notes.Truncated != nil {
		*t = *c.notes.Truncated
		t.Fields = slices.Clone(t.Fields)
	}
	for _, l := range s.losses {
		t.Items += l.total - l.kept
		if !slices.Contains(t.Fields, l.field) {
			t.OriginalCount += l.total
		}
		isPage := l.total > 0 && l.total == c.paged.shown && (l.depth == 0 || l.depth == 1 && l.field == c.paged.field)
		if isPage && c.takesOffset {
			t.NextOffset = c.paged.offset + l.kept
			t.Hint = pagingHint(c.paged.field, c.paged.total, l.kept, t.NextOffset)
		}
	}
	for _, field := range s.fields() {
		if !slices.Contains(t.Fields, field) {
			t.Fields = append(t.Fields, field)
		}
	}
	t.Hint = strings.TrimSpace(fmt.Sprintf("%s Cut short to fit %d bytes: %s.", t.Hint, c.maxBytes(), strings.Join(s.fields(), ", ")))
	return t
}
