package textfile

import (
	"bytes"
	"strings"
)

// commonBytes lists the most frequent bytes of source code, roughly from the least frequent up.
const commonBytes = "jzqkwyvbg_xhm.,f()pduc1l0osianrt\n\te "

// A Needle is a string prepared for searching long texts.
//
// bytes.Index skips quickly only while the first byte of what it seeks is rare. A Needle gives it
// the part that starts at the rarest byte, and checks the rest afterwards.
type Needle struct {
	text []byte
	rare int
}

// NewNeedle prepares text, which must not change afterwards.
func NewNeedle(text []byte) Needle {
	n := Needle{text: text}
	for i := range len(text) - 1 { // the part sought keeps two bytes at least
		if strings.IndexByte(commonBytes, text[i]) < strings.IndexByte(commonBytes, text[n.rare]) {
			n.rare = i
		}
	}
	return n
}

// Len returns the needle's length in bytes.
func (n Needle) Len() int { return len(n.text) }

// String returns the text sought.
func (n Needle) String() string { return string(n.text) }

// Index returns the offset of the needle's first occurrence in haystack, or -1.
func (n Needle) Index(haystack []byte) int {
	for start := 0; start+len(n.text) <= len(haystack); start++ {
		at := bytes.Index(haystack[start+n.rare:], n.text[n.rare:])
		if at < 0 {
			break
		}
		if start += at; bytes.HasPrefix(haystack[start:], n.text[:n.rare]) {
			return start
		}
	}
	return -1
}
