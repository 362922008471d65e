// Package textfile turns a file's bytes into the text that every other package
// sees, and measures and shortens that text.
package textfile

import (
	"bytes"
	"encoding/binary"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// BytesPerToken is the ratio behind every token count and budget.
const BytesPerToken = 4

const sniffBytes = 8000 // as far as git looks for a NUL

var (
	bomUTF8    = []byte{0xEF, 0xBB, 0xBF}
	bomUTF16LE = []byte{0xFF, 0xFE}
	bomUTF16BE = []byte{0xFE, 0xFF}
	crlf       = []byte("\r\n")
)

// Decode returns the text of a file, with LF line ends and no byte order mark.
// UTF-16 that has a mark becomes UTF-8; any other bytes pass through, valid or
// not. raw is never modified, but the result may share its memory.
func Decode(raw []byte) []byte {
	text := bytes.TrimPrefix(raw, bomUTF8)
	switch {
	case bytes.HasPrefix(raw, bomUTF16LE):
		text = fromUTF16(raw[2:], binary.LittleEndian)
	case bytes.HasPrefix(raw, bomUTF16BE):
		text = fromUTF16(raw[2:], binary.BigEndian)
	}
	if bytes.Contains(text, crlf) {
		return bytes.ReplaceAll(text, crlf, crlf[1:])
	}
	// Classic Mac OS ended lines with CR alone. Beside LF, a lone CR is not a line end to git or grep.
	if bytes.IndexByte(text, '\n') < 0 && bytes.IndexByte(text, '\r') >= 0 {
		return bytes.ReplaceAll(text, crlf[:1], crlf[1:])
	}
	return text
}

func fromUTF16(raw []byte, order binary.ByteOrder) []byte {
	units := make([]uint16, len(raw)/2)
	for i := range units {
		units[i] = order.Uint16(raw[2*i:])
	}
	if len(raw)%2 != 0 {
		units = append(units, utf8.RuneError)
	}
	return []byte(string(utf16.Decode(units)))
}

// IsBinary reports whether raw has a NUL near its start without being UTF-16.
func IsBinary(raw []byte) bool {
	if bytes.HasPrefix(raw, bomUTF16LE) || bytes.HasPrefix(raw, bomUTF16BE) {
		return false
	}
	return bytes.IndexByte(raw[:min(len(raw), sniffBytes)], 0) >= 0
}

// IsMostlyText reports whether few bytes near the start of raw are control characters or not UTF-8.
func IsMostlyText(raw []byte) bool {
	head, odd := raw[:min(len(raw), sniffBytes)], 0
	for _, r := range string(head) {
		if r == utf8.RuneError || r < ' ' && !unicode.IsSpace(r) {
			odd++
		}
	}
	return odd <= 1+len(head)/16
}

// Clip returns s if it fits maxBytes. Otherwise it keeps the whole runes that
// fit and adds "…", which is not counted.
func Clip(s string, maxBytes int) string {
	end := max(maxBytes, 0)
	if len(s) <= end {
		return s
	}
	for lowest := max(end-utf8.UTFMax+1, 0); end > lowest && !utf8.RuneStart(s[end]); {
		end--
	}
	return s[:end] + "…"
}

// Tokens estimates how many model tokens that many bytes of text take.
func Tokens(bytes int) int {
	return (bytes + BytesPerToken - 1) / BytesPerToken
}
