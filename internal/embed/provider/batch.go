package provider

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// limits says what one request may carry. The services count tokens, and these
// count bytes: a token covers at least one byte, so no tokenizer is needed.
type limits struct {
	items   int // texts in a request
	text    int // bytes of one text
	request int // bytes of all texts
}

// An item is a text to send and its place in the caller's list.
type item struct {
	place int
	text  string
}

// batches cuts the texts to size, leaves out the blank ones and groups the rest
// into requests. Each text is charged extra bytes for what travels with it.
func (l limits) batches(texts []string, extra int) iter.Seq[[]item] {
	return func(yield func([]item) bool) {
		var batch []item
		size := 0
		for place, text := range texts {
			if text = fit(text, l.text-extra); text == "" {
				continue
			}
			if len(batch) == l.items || size+len(text)+extra > l.request {
				if !yield(batch) {
					return
				}
				batch, size = nil, 0
			}
			batch = append(batch, item{place, text})
			size += len(text) + extra
		}
		if len(batch) > 0 {
			yield(batch)
		}
	}
}

// fit returns at most n bytes of valid UTF-8 with secrets masked, or "" for a blank text.
// Bad bytes go first, because JSON would turn each into three.
func fit(text string, n int) string {
	return cut(Mask(strings.TrimSpace(strings.ToValidUTF8(text, " "))), n)
}

// cut shortens text to at most n bytes without splitting a character.
func cut(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for n > 0 && !utf8.RuneStart(text[n]) {
		n--
	}
	return text[:n]
}

// prefixed lists the batch's texts as they are sent.
func prefixed(prefix string, batch []item) []string {
	texts := make([]string, len(batch))
	for i, it := range batch {
		texts[i] = prefix + it.text
	}
	return texts
}

// An indexed is a reply's entry that says which input it answers.
type indexed struct {
	Index     *int     `json:"index"`
	Embedding []number `json:"embedding"`
	Score     *float64 `json:"relevance_score"`
}

// inOrder arranges entries by index and requires exactly one for each of n inputs.
func (c *client) inOrder(entries []indexed, n int) ([]indexed, error) {
	if len(entries) != n {
		return nil, c.fail("the reply has %d results for %d texts", len(entries), n)
	}
	ordered := make([]indexed, n)
	for _, entry := range entries {
		i := entry.Index
		if i == nil || *i < 0 || *i >= n || ordered[*i].Index != nil {
			return nil, c.fail("the reply has a missing, repeated or impossible index")
		}
		ordered[*i] = entry
	}
	return ordered, nil
}
