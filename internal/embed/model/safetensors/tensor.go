package safetensors

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
)

var elementSizes = map[string]int{"F64": 8, "F32": 4, "F16": 2, "BF16": 2, "I64": 8, "I32": 4, "I8": 1}

// A Tensor is a view into its File.
type Tensor struct {
	Dtype string
	Shape []int
	data  []byte
}

// CheckFloats returns an error unless Floats and AppendRow can read t: its
// type must be F32, F16, BF16, F64 or I8.
func (t Tensor) CheckFloats() error {
	switch t.Dtype {
	case "F32", "F16", "BF16", "F64", "I8":
		return nil
	}
	return fmt.Errorf("type %.20q is not F32, F16, BF16, F64 or I8", t.Dtype)
}

// Floats returns a copy of all the elements.
func (t Tensor) Floats() ([]float32, error) {
	if err := t.CheckFloats(); err != nil {
		return nil, err
	}
	return appendFloats(nil, t.Dtype, t.data), nil
}

// AppendRow appends one row of a matrix, or one element of a vector, to dst.
// It panics if row is outside the first dimension or CheckFloats fails.
func (t Tensor) AppendRow(dst []float32, row int) []float32 {
	if row < 0 || row >= t.Shape[0] {
		panic(fmt.Sprintf("safetensors: row %d of %d", row, t.Shape[0]))
	}
	size := len(t.data) / t.Shape[0]
	return appendFloats(dst, t.Dtype, t.data[row*size:][:size])
}

// Ints returns a copy of all the elements of an I64 or I32 tensor.
func (t Tensor) Ints() ([]int64, error) {
	if t.Dtype != "I64" && t.Dtype != "I32" {
		return nil, fmt.Errorf("type %.20q is not I64 or I32", t.Dtype)
	}
	ints := make([]int64, len(t.data)/elementSizes[t.Dtype])
	for i := range ints {
		if t.Dtype == "I64" {
			ints[i] = int64(binary.LittleEndian.Uint64(t.data[8*i:]))
		} else {
			ints[i] = int64(int32(binary.LittleEndian.Uint32(t.data[4*i:])))
		}
	}
	return ints, nil
}

func appendFloats(dst []float32, dtype string, data []byte) []float32 {
	n := len(data) / elementSizes[dtype]
	dst = slices.Grow(dst, n)[:len(dst)+n]
	out := dst[len(dst)-n:]
	switch dtype {
	case "F32":
		for i := range out {
			out[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i : 4*i+4]))
		}
	case "F16":
		for i := range out {
			out[i] = fromHalf(binary.LittleEndian.Uint16(data[2*i:]))
		}
	case "BF16":
		for i := range out {
			out[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(data[2*i:])) << 16)
		}
	case "F64":
		for i := range out {
			out[i] = float32(math.Float64frombits(binary.LittleEndian.Uint64(data[8*i:])))
		}
	case "I8":
		for i := range out {
			out[i] = float32(int8(data[i]))
		}
	default:
		panic("safetensors: " + dtype + " read as floats")
	}
	return dst
}

// fromHalf widens an IEEE 754 binary16 number.
func fromHalf(h uint16) float32 {
	sign, exponent, fraction := uint32(h>>15)<<31, uint32(h>>10&0x1f), uint32(h&0x3ff)
	switch exponent {
	case 0: // zero or subnormal
		return math.Float32frombits(sign | math.Float32bits(float32(fraction)*0x1p-24))
	case 0x1f: // infinity or NaN
		return math.Float32frombits(sign | 0xff<<23 | fraction<<13)
	}
	return math.Float32frombits(sign | (exponent+127-15)<<23 | fraction<<13)
}
