package media

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"strings"
	"testing"
)

func zeros(n int) string { return strings.Repeat("\x00", n) }

func little(numbers ...int32) string {
	out, _ := binary.Append(nil, binary.LittleEndian, numbers)
	return string(out)
}

func big(numbers ...int32) string {
	out, _ := binary.Append(nil, binary.BigEndian, numbers)
	return string(out)
}

func boxOf(kind, content string) string { return big(int32(8+len(content))) + kind + content }

var movie = boxOf("moov", boxOf("mvhd", zeros(12)+big(600, 1500))+boxOf("trak", boxOf("tkhd", zeros(76)+big(640<<16, 360<<16))))

func describe(name, content string) string {
	return Describe(name, io.NewSectionReader(strings.NewReader(content), 0, int64(len(content))))
}

func TestHeadersAreDescribedAndMayBeCutAnywhere(t *testing.T) {
	var asPNG, asJPEG bytes.Buffer
	picture := image.NewGray(image.Rect(0, 0, 64, 48))
	png.Encode(&asPNG, picture)
	jpeg.Encode(&asJPEG, picture, nil)
	for _, c := range []struct{ name, content, want string }{
		{"a.PNG", asPNG.String(), "image png 64x48"},
		{"misnamed.png", asJPEG.String(), "image png 64x48"},
		{"pointer.png", "version 1\n", "image png"},
		{"a.bmp", "BM" + zeros(12) + little(40, 3, -2), "image bmp 3x2"},
		{"a.ico", "\x00\x00\x01\x00\x02\x00\x10\x10" + zeros(30), "image ico 256x256"},
		{"a.tif", "MM\x00*" + big(8) + "\x00\x02" + big(256<<16|3, 1, 7<<16, 257<<16|4, 1, 9), "image tif 7x9"},
		{"a.webp", "RIFF....WEBPVP8L....\x2f" + little(99|49<<14), "image webp 100x50"},
		{"a.wav", "RIFF....WAVEfmt " + little(16, 1|1<<16, 8000, 8000, 0) + "data" + little(-1) + zeros(4000), "audio wav 0.5s 8000Hz 1ch"},
		{"a.flac", "fLaC" + zeros(14) + big(44100<<12|1<<9, 88200), "audio flac 2.0s 44100Hz 2ch"},
		{"a.ogg", "OggS" + zeros(22) + "\x01\x1e\x01vorbis" + zeros(4) + "\x02" + little(48000), "audio ogg 48000Hz 2ch"},
		{"a.mp3", "ID3" + zeros(6) + "\x02..\xff\xfb\x90\x00" + zeros(32) + "Xing" + big(1, 383), "audio mp3 10.0s 44100Hz 2ch"},
		{"a.avi", "RIFF....AVI LIST....hdrlavih...." + little(40000, 0, 0, 0, 50, 0, 0, 0, 320, 240), "video avi 320x240 2.0s"},
		{"a.mp4", boxOf("ftyp", "isom") + movie, "video mp4 640x360 2.5s"},
	} {
		if got, want := describe(c.name, c.content), fmt.Sprintf("%s bytes %d", c.want, len(c.content)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		for size := range min(len(c.content), 150) {
			if got := describe(c.name, c.content[:size]); !strings.HasSuffix(got, fmt.Sprintf(" bytes %d", size)) || strings.Contains(got, "-") {
				t.Errorf("%s cut at %d: got %q", c.name, size, got)
			}
		}
	}
}

// A longVideo has frameBytes of frames before its header.
type longVideo struct{ read int }

const frameBytes = 1 << 33

func (v *longVideo) ReadAt(p []byte, at int64) (int, error) {
	v.read += len(p)
	if at >= frameBytes {
		return strings.NewReader(movie).ReadAt(p, at-frameBytes)
	}
	return strings.NewReader(big(1)+"mdat"+big(frameBytes>>32, 0)).ReadAt(p, at)
}

func TestFramesAreNotRead(t *testing.T) {
	v := &longVideo{}
	got := Describe("a.mov", io.NewSectionReader(v, 0, frameBytes+int64(len(movie))))
	if !strings.HasPrefix(got, "video mov 640x360 2.5s") || v.read > 1000 {
		t.Errorf("got %q after reading %d bytes", got, v.read)
	}
}
