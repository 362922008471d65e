package media

import "iter"

func (f file) avi() header {
	microsecondsPerFrame, frames := f.little(32, 4), f.little(48, 4)
	return header{width: f.little(64, 4), height: f.little(68, 4), seconds: seconds(microsecondsPerFrame*frames, 1e6)}
}

// A box is the content of one part of an MP4 or QuickTime file.
type box struct{ start, end int64 }

// boxes yields those of one kind in a parent. It steps over the rest, the frames among them, unread.
func (f file) boxes(parent box, kind string) iter.Seq[box] {
	return func(yield func(box) bool) {
		at := parent.start
		for range maxParts {
			size, head := f.big(at, 4), int64(8)
			switch size {
			case 0:
				size = parent.end - at
			case 1:
				size, head = f.big(at+8, 8), 16
			}
			if size < head || size > parent.end-at || f.has(at+4, kind) && !yield(box{at + head, at + size}) {
				return
			}
			at += size
		}
	}
}

func (f file) mp4() (h header) {
	for movie := range f.boxes(box{0, f.Size()}, "moov") {
		for b := range f.boxes(movie, "mvhd") {
			if version := f.big(b.start, 1); version == 1 {
				h.seconds = seconds(f.big(b.start+24, 8), f.big(b.start+20, 4))
			} else {
				h.seconds = seconds(f.big(b.start+16, 4), f.big(b.start+12, 4))
			}
		}
		for track := range f.boxes(movie, "trak") {
			for b := range f.boxes(track, "tkhd") {
				// The box ends with two 16.16 fixed-point numbers.
				if width := f.big(b.end-8, 2); width > h.width {
					h.width, h.height = width, f.big(b.end-4, 2)
				}
			}
		}
		break
	}
	return h
}
