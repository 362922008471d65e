// Package media describes images, audio and video from their headers.
package media

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
)

// Extensions lists the extensions of each kind of media.
var Extensions = map[string][]string{
	"image": {".bmp", ".gif", ".ico", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"},
	"audio": {".aac", ".flac", ".m4a", ".mp3", ".ogg", ".wav", ".wma"},
	"video": {".avi", ".flv", ".mkv", ".mov", ".mp4", ".webm", ".wmv"},
}

// Kind returns "image", "audio" or "video" by a file's extension, or "".
func Kind(name string) string {
	ext := strings.ToLower(path.Ext(name))
	for kind, extensions := range Extensions {
		if slices.Contains(extensions, ext) {
			return kind
		}
	}
	return ""
}

// A header holds what a file says of itself. Zero means unknown.
type header struct {
	width, height, rate, channels int64
	seconds                       float64
}

// maxParts bounds how many boxes, chunks or tags of one list are visited.
const maxParts = 256

// Describe returns a line such as "image png 640x480 bytes 5120". What the header does not give
// is left out.
func Describe(name string, content *io.SectionReader) string {
	format := strings.ToLower(strings.TrimPrefix(path.Ext(name), "."))
	h := readHeader(file{content})
	text := Kind(name) + " " + format
	if h.width > 0 && h.height > 0 {
		text += fmt.Sprintf(" %dx%d", h.width, h.height)
	}
	if h.seconds > 0 {
		text += fmt.Sprintf(" %.1fs", h.seconds)
	}
	if h.rate > 0 && h.channels > 0 {
		text += fmt.Sprintf(" %dHz %dch", h.rate, h.channels)
	}
	return fmt.Sprintf("%s bytes %d", text, content.Size())
}

// readHeader goes by the content, since a JPEG saved as .png is common.
func readHeader(f file) header {
	switch {
	case f.has(0, "\x89PNG"), f.has(0, "\xff\xd8\xff"), f.has(0, "GIF8"):
		return f.commonImage()
	case f.has(0, "BM"):
		return f.bmp()
	case f.has(0, "II*\x00"):
		return f.tiff(f.little)
	case f.has(0, "MM\x00*"):
		return f.tiff(f.big)
	case f.has(0, "RIFF") && f.has(8, "WEBP"):
		return f.webp()
	case f.has(0, "RIFF") && f.has(8, "WAVE"):
		return f.wav()
	case f.has(0, "RIFF") && f.has(8, "AVI ") && f.has(24, "avih"):
		return f.avi()
	case f.has(0, "fLaC"):
		return f.flac()
	case f.has(0, "OggS"):
		return f.ogg()
	case f.has(4, "ftyp"), f.has(4, "moov"), f.has(4, "mdat"), f.has(4, "wide"):
		return f.mp4()
	case f.has(0, "\x00\x00\x01\x00"):
		return f.ico()
	}
	return f.mp3()
}

// A file reads fields at offsets. One that lies past the end reads as zero.
type file struct{ *io.SectionReader }

func (f file) bytes(at int64, size int) []byte {
	field := make([]byte, size)
	if n, _ := f.ReadAt(field, at); n < size {
		clear(field)
	}
	return field
}

func (f file) has(at int64, text string) bool { return string(f.bytes(at, len(text))) == text }

func (f file) big(at int64, size int) (n int64) {
	for _, b := range f.bytes(at, size) {
		n = n<<8 | int64(b)
	}
	return n
}

func (f file) little(at int64, size int) (n int64) {
	for i, b := range f.bytes(at, size) {
		n |= int64(b) << (8 * i)
	}
	return n
}

func seconds(ticks, perSecond int64) float64 {
	if perSecond <= 0 {
		return 0
	}
	return float64(ticks) / float64(perSecond)
}
