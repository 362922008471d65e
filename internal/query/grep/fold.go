package grep

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"

	"stele-context/internal/text/terms"
)

// appendFold is terms.AppendFold for whole files: it takes ASCII eight bytes at a time and keeps
// invalid bytes. No rune grows, so offsets are unchanged if the length is.
func appendFold(dst, text []byte) []byte {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	dst = slices.Grow(dst, len(text))
	for len(text) > 0 {
		if len(text) >= 8 {
			if x := binary.LittleEndian.Uint64(text); x&highBits == 0 {
				// Each sum sets the high bit of the bytes that reach its bound.
				capitals := (x + (0x80-'A')*ones) &^ (x + (0x80-'Z'-1)*ones) & highBits
				dst = binary.LittleEndian.AppendUint64(dst, x|capitals>>2)
				text = text[8:]
				continue
			}
		}
		r, size := utf8.DecodeRune(text)
		if r == utf8.RuneError {
			dst = append(dst, text[:size]...)
		} else {
			dst = terms.AppendFold(dst, text[:size])
		}
		text = text[size:]
	}
	return dst
}
