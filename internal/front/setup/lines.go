package setup

import "strings"

func lineEnd(text string) string {
	// An LF after a final CR would turn it into a line end of ours.
	if strings.Contains(text, "\r\n") || strings.HasSuffix(text, "\r") {
		return "\r\n"
	}
	return "\n"
}

// appendBlock adds a blank line and then block. A text without a final line end stays without one,
// and only a new file starts with the block, so that cutLines can restore each of them.
func appendBlock(text *string, block string) string {
	if text == nil {
		return block + "\n"
	}
	eol := lineEnd(*text)
	block = eol + strings.ReplaceAll(block, "\n", eol)
	if strings.HasSuffix(*text, "\n") {
		return *text + block + eol
	}
	return *text + eol + block
}

// cutLines removes the lines from the offset from up to the LF or the end at to. If they start a
// block, the blank line above goes too. It returns nil if the block was the whole file.
func cutLines(text string, from, to int, startsBlock bool) *string {
	before := strings.TrimRight(text[:from], " \t")
	after, ended := strings.CutPrefix(text[to:], "\n")
	if startsBlock && before == "" && after == "" {
		return nil
	}
	if above := trimLineEnd(before); startsBlock && strings.HasSuffix(above, "\n") {
		before = above
	}
	if !ended {
		before = trimLineEnd(before)
	}
	return new(before + after)
}

func trimLineEnd(text string) string {
	if text, ok := strings.CutSuffix(text, "\r\n"); ok {
		return text
	}
	return strings.TrimSuffix(text, "\n")
}
