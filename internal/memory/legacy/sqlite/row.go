package sqlite

import (
	"math"
	"slices"
)

// A Row is one row of a table. Columns are named in lower case. One that the table lacks, or that was
// added after the row was written, is NULL whatever its default. NULL and a value of another type
// read as the zero value.
type Row struct {
	columns columns
	rowid   int64
	values  []any
}

// Value returns a column as nil, int64, float64, string or []byte.
func (r Row) Value(name string) any {
	c, ok := r.columns[name]
	switch {
	case c.isRowid:
		return r.rowid
	case !ok || c.position >= len(r.values):
		return nil
	}
	return r.values[c.position]
}

// Text returns a TEXT column.
func (r Row) Text(name string) string {
	text, _ := r.Value(name).(string)
	return text
}

// Blob returns a BLOB column.
func (r Row) Blob(name string) []byte {
	blob, _ := r.Value(name).([]byte)
	return blob
}

// Int returns an INTEGER column.
func (r Row) Int(name string) int {
	n, _ := r.Value(name).(int64)
	return int(n)
}

// Float returns a REAL column, whose whole numbers SQLite stores as integers.
func (r Row) Float(name string) float64 {
	if f, ok := r.Value(name).(float64); ok {
		return f
	}
	return float64(r.Int(name))
}

// varint reads a big-endian number of up to nine bytes, the last of which gives all its eight bits.
func varint(data []byte) (n int64, rest []byte, ok bool) {
	for i, b := range data {
		if i == 8 {
			return n<<8 | int64(b), data[9:], true
		}
		if n = n<<7 | int64(b&0x7f); b < 0x80 {
			return n, data[i+1:], true
		}
	}
	return 0, nil, false
}

// The serial types. Those from 1 to 6 are integers, and from typeBlob on they also give a length.
const (
	typeNull  = 0
	typeFloat = 7
	typeZero  = 8
	typeOne   = 9
	typeBlob  = 12
)

var fixedBytes = [...]int64{0, 1, 2, 3, 4, 6, 8, 8, 0, 0}

// maxColumns is the most that SQLite can be built to allow.
const maxColumns = 32767

func decodeRecord(payload []byte) (values []any, err error) {
	end, rest, ok := varint(payload)
	start := int64(len(payload) - len(rest))
	if !ok || end < start || end > int64(len(payload)) {
		return nil, damaged("a row's header does not fit it")
	}
	types, body := payload[start:end], payload[end:]
	for len(types) > 0 {
		var serial int64
		serial, types, ok = varint(types)
		size := int64(-1)
		if serial >= typeBlob {
			size = (serial - typeBlob) / 2
		} else if serial >= 0 && serial <= typeOne {
			size = fixedBytes[serial]
		}
		if !ok || size < 0 || size > int64(len(body)) || len(values) == maxColumns {
			return nil, damaged("a value does not fit its row")
		}
		values, body = append(values, decodeValue(serial, body[:size])), body[size:]
	}
	return values, nil
}

func decodeValue(serial int64, data []byte) any {
	switch {
	case serial == typeNull:
		return nil
	case serial == typeFloat:
		return math.Float64frombits(be.Uint64(data))
	case serial == typeZero || serial == typeOne:
		return serial - typeZero
	case serial >= typeBlob && serial%2 == 0:
		return slices.Clip(data)
	case serial >= typeBlob:
		return string(data)
	}
	n := int64(int8(data[0]))
	for _, b := range data[1:] {
		n = n<<8 | int64(b)
	}
	return n
}
