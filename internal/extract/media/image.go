package media

import (
	"image"
	_ "image/gif" // Each registers its header with image.DecodeConfig.
	_ "image/jpeg"
	_ "image/png"
	"io"
)

// maxImageHeader leaves room for the thumbnails and colour profiles before a JPEG's size.
const maxImageHeader = 4 << 20

func (f file) commonImage() header {
	config, _, err := image.DecodeConfig(io.NewSectionReader(f, 0, maxImageHeader))
	if err != nil {
		return header{}
	}
	return header{width: int64(config.Width), height: int64(config.Height)}
}

func (f file) bmp() header {
	if f.little(14, 4) == 12 { // OS/2's short header
		return header{width: f.little(18, 2), height: f.little(20, 2)}
	}
	height := int64(int32(f.little(22, 4))) // negative when rows run downward
	return header{width: f.little(18, 4), height: max(height, -height)}
}

// ico gives the size of the largest icon.
func (f file) ico() (h header) {
	side := func(at int64) int64 { return (f.little(at, 1)+255)%256 + 1 } // 0 stands for 256
	for i := range min(f.little(4, 2), maxParts, (f.Size()-6)/16) {
		if at := 6 + 16*i; side(at) > h.width {
			h.width, h.height = side(at), side(at+1)
		}
	}
	return h
}

func (f file) tiff(number func(at int64, size int) int64) (h header) {
	const widthTag, heightTag, shortType = 256, 257, 3
	list := number(4, 4)
	for i := range min(number(list, 2), maxParts) {
		at, size := list+2+12*i, 4
		if number(at+2, 2) == shortType {
			size = 2
		}
		switch number(at, 2) {
		case widthTag:
			h.width = number(at+8, size)
		case heightTag:
			h.height = number(at+8, size)
		}
	}
	return h
}

func (f file) webp() header {
	const mask = 1<<14 - 1
	switch {
	case f.has(12, "VP8X") && f.Size() >= 30:
		return header{width: f.little(24, 3) + 1, height: f.little(27, 3) + 1}
	case f.has(12, "VP8L") && f.Size() >= 25:
		bits := f.little(21, 4)
		return header{width: bits&mask + 1, height: bits>>14&mask + 1}
	case f.has(12, "VP8 "):
		return header{width: f.little(26, 2) & mask, height: f.little(28, 2) & mask}
	}
	return header{}
}
