package textfile

import "bytes"

// ByteAt returns text[i], or 0 outside the text.
func ByteAt(text []byte, i int) byte {
	if uint(i) < uint(len(text)) {
		return text[i]
	}
	return 0
}

// LineEnd returns the offset of the first newline from i on, or the end of the text.
func LineEnd(text []byte, i int) int {
	if n := bytes.IndexByte(text[i:], '\n'); n >= 0 {
		return i + n
	}
	return len(text)
}
