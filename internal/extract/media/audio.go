package media

func (f file) wav() (h header) {
	at, bytesPerSecond := int64(12), int64(0)
	for range maxParts {
		size := f.little(at+4, 4)
		switch {
		case f.has(at, "fmt "):
			h.channels, h.rate, bytesPerSecond = f.little(at+10, 2), f.little(at+12, 4), f.little(at+16, 4)
		case f.has(at, "data"):
			// A recorder that streams cannot know the size, and states the largest.
			h.seconds = seconds(min(size, f.Size()-at-8), bytesPerSecond)
			return h
		}
		at += 8 + size + size%2
	}
	return h
}

func (f file) flac() header {
	bits := f.big(18, 3) // 20 of the rate, then 3 of the channels
	return header{rate: bits >> 4, channels: bits>>1&7 + 1, seconds: seconds(f.big(21, 5)&(1<<36-1), bits>>4)}
}

func (f file) ogg() header {
	switch packet := 27 + f.big(26, 1); {
	case f.has(packet, "\x01vorbis"):
		return header{channels: f.little(packet+11, 1), rate: f.little(packet+12, 4)}
	case f.has(packet, "OpusHead"):
		return header{channels: f.little(packet+9, 1), rate: f.little(packet+12, 4)}
	}
	return header{}
}

// mp3 reads the first frame of Layer III audio. Only a Xing header in it gives the length.
func (f file) mp3() header {
	at := int64(0)
	if f.has(0, "ID3") {
		for _, b := range f.bytes(6, 4) {
			at = at<<7 | int64(b)
		}
		at += 10
	}
	bits := f.big(at, 4)
	version, rate, mono := bits>>19&3, bits>>10&3, bits>>6&3 == 3
	if bits>>21 != 0x7ff || bits>>17&3 != 1 || version == 1 || rate == 3 {
		return header{}
	}
	h := header{rate: [3]int64{44100, 48000, 32000}[rate] / [4]int64{4, 0, 2, 1}[version], channels: 2}
	if mono {
		h.channels = 1
	}
	samples, sideBytes := int64(576), [2]int64{9, 17}
	if version == 3 {
		samples, sideBytes = 1152, [2]int64{17, 32}
	}
	if xing := at + 4 + sideBytes[h.channels-1]; (f.has(xing, "Xing") || f.has(xing, "Info")) && f.big(xing+4, 4)&1 != 0 {
		h.seconds = seconds(f.big(xing+8, 4)*samples, h.rate)
	}
	return h
}
