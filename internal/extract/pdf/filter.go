package pdf

import (
	"bytes"
	"compress/flate"
	"encoding/ascii85"
	"io"
)

// decoderWork is the charge for setting up a decompressor.
const decoderWork = 2 << 10

// decode returns the data of a stream. Of a damaged one it returns what precedes the damage.
func (d *document) decode(v any) []byte {
	s, ok := d.get(v).(*stream)
	if !ok {
		return nil
	}
	data, options := s.raw, d.list(s.dict["DecodeParms"])
	for i, filter := range d.list(s.dict["Filter"]) {
		if !d.spend(decoderWork + len(data)) {
			return nil
		}
		var option dict
		if i < len(options) {
			option = d.dict(options[i])
		}
		if data, ok = d.unfilter(d.name(filter), option, data); !ok && len(data) == 0 {
			d.undecodable = true
		}
	}
	if !d.spend(len(data)) {
		return nil
	}
	return data
}

func (d *document) unfilter(filter name, option dict, data []byte) (out []byte, ok bool) {
	limit := min(d.left, maxStreamBytes)
	var err error
	switch filter {
	case "FlateDecode":
		// The zlib header is skipped, as writers get it and the checksum wrong.
		out, err = io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(data[min(2, len(data)):])), int64(limit)+1))
	case "LZWDecode":
		out = unLZW(data, d.number(option["EarlyChange"], 1) != 0, limit)
	case "ASCII85Decode":
		data, _, _ = bytes.Cut(data, []byte("~"))
		out, err = io.ReadAll(io.LimitReader(ascii85.NewDecoder(bytes.NewReader(data)), int64(limit)+1))
	case "ASCIIHexDecode":
		data, _, _ = bytes.Cut(data, []byte(">"))
		out = unhex(data)
	case "RunLengthDecode":
		out = unRunLength(data, limit)
	default:
		return nil, false
	}
	if len(out) > limit {
		d.exhaust()
		return nil, false
	}
	return d.unpredict(option, out), err == nil
}

func unRunLength(data []byte, limit int) (out []byte) {
	for len(data) > 1 && data[0] != 128 && len(out) <= limit {
		if n := int(data[0]); n < 128 {
			n = min(n+2, len(data))
			out, data = append(out, data[1:n]...), data[n:]
		} else {
			out, data = append(out, bytes.Repeat(data[1:2], 257-n)...), data[2:]
		}
	}
	return out
}

// unLZW exists because compress/lzw cannot widen its codes one early, as PDF does by default.
func unLZW(data []byte, early bool, limit int) (out []byte) {
	const clearCode, endCode, firstCode, maxWidth = 256, 257, 258, 12
	// starts has where each code's output began. Entry n is output n and one more byte.
	var starts []int
	width, held, bits := 9, 0, 0
	for _, c := range data {
		if held, bits = (held<<8|int(c))&0xffffff, bits+8; bits < width {
			continue
		}
		bits -= width
		code := held >> bits & (1<<width - 1)
		if code == clearCode {
			starts, width = starts[:0], 9
			continue
		}
		entry := code - firstCode
		if code == endCode || entry >= len(starts) || len(out) > limit {
			break
		}
		if len(starts) < 1<<maxWidth {
			starts = append(starts, len(out))
		}
		if entry < 0 {
			out = append(out, byte(code))
		} else {
			out = append(out, out[starts[entry]:starts[entry+1]]...)
			out = append(out, out[starts[entry+1]])
		}
		next := firstCode + len(starts) - 1
		if early {
			next++
		}
		if next >= 1<<width && width < maxWidth {
			width++
		}
	}
	return out
}

// unpredict undoes the TIFF predictor for whole bytes, or the PNG predictors.
func (d *document) unpredict(option dict, data []byte) (out []byte) {
	predictor := d.number(option["Predictor"], 1)
	if predictor < 2 {
		return data
	}
	bits := d.number(option["Colors"], 1) * d.number(option["BitsPerComponent"], 8)
	pixel, size := whole((bits+7)/8), whole((bits*d.number(option["Columns"], 1)+7)/8)
	if pixel < 1 || size < 1 || size > len(data) {
		return nil
	}
	above := make([]byte, size)
	for len(data) > 0 {
		kind := byte(1)
		if predictor >= 10 {
			kind, data = data[0], data[1:]
		}
		row := data[:min(size, len(data))]
		for i := range row {
			var left, corner byte
			if i >= pixel {
				left, corner = row[i-pixel], above[i-pixel]
			}
			row[i] += predict(kind, int(left), int(above[i]), int(corner))
		}
		out, above, data = append(out, row...), row, data[len(row):]
	}
	return out
}

func predict(kind byte, left, up, corner int) byte {
	switch kind {
	case 1:
		return byte(left)
	case 2:
		return byte(up)
	case 3:
		return byte((left + up) / 2)
	case 4:
		distance := func(n int) int { return max(left+up-corner-n, n-left-up+corner) }
		best := left
		for _, n := range [...]int{up, corner} {
			if distance(n) < distance(best) {
				best = n
			}
		}
		return byte(best)
	}
	return 0
}
