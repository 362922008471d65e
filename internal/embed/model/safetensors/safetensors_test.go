package safetensors

import (
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func encode(header string, data []byte) []byte {
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), []byte(header), data)
}

// single encodes one tensor, "t", at an odd offset. values is a slice of numbers.
func single(dtype, shape string, values any) []byte {
	data, err := binary.Append([]byte{0xff}, binary.LittleEndian, values)
	if err != nil {
		panic(err)
	}
	const header = `{"__metadata__":{"format":"pt"},"t":{"dtype":%q,"shape":%s,"data_offsets":[1,%d]}}  `
	return encode(fmt.Sprintf(header, dtype, shape, len(data)), data)
}

func open(t *testing.T, content []byte) (*File, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "model.safetensors")
	if err := os.WriteFile(path, content, 0o644); err != nil {
		t.Fatal(err)
	}
	f, err := Open(path)
	if err == nil {
		t.Cleanup(func() { f.Close() })
	}
	return f, err
}

func tensor(t *testing.T, dtype, shape string, values any) Tensor {
	t.Helper()
	f, err := open(t, single(dtype, shape, values))
	if err != nil {
		t.Fatal(err)
	}
	found, ok := f.Tensor("t")
	if !ok {
		t.Fatal("no tensor t")
	}
	return found
}

func TestEveryFloatTypeReadsAlike(t *testing.T) {
	want := []float32{1, -2, 0, 96}
	for dtype, values := range map[string]any{
		"F32":  want,
		"F64":  []float64{1, -2, 0, 96},
		"F16":  []uint16{0x3c00, 0xc000, 0, 0x5600},
		"BF16": []uint16{0x3f80, 0xc000, 0, 0x42c0},
		"I8":   []int8{1, -2, 0, 96},
	} {
		table := tensor(t, dtype, "[2,2]", values)
		if got, err := table.Floats(); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: Floats = %v, %v", dtype, got, err)
		}
		if got := table.AppendRow([]float32{7}, 1); !slices.Equal(got, []float32{7, 0, 96}) {
			t.Errorf("%s: row 1 appended to [7] = %v", dtype, got)
		}
		if got := tensor(t, dtype, "[4]", values).AppendRow(nil, 1); !slices.Equal(got, []float32{-2}) {
			t.Errorf("%s: element 1 = %v", dtype, got)
		}
	}
}

func TestHalfPrecisionExtremes(t *testing.T) {
	for half, want := range map[uint16]float64{
		0x0001: 0x1p-24, 0x83ff: -1023 * 0x1p-24, 0x0400: 0x1p-14, 0x7bff: 65504, 0xfc00: math.Inf(-1),
	} {
		if got := fromHalf(half); float64(got) != want {
			t.Errorf("%#x = %g, want %g", half, got, want)
		}
	}
	if got := fromHalf(0x7e00); !math.IsNaN(float64(got)) {
		t.Errorf("NaN = %g", got)
	}
}

func TestIntsKeepTheirSign(t *testing.T) {
	for dtype, values := range map[string]any{"I64": []int64{-3, 70000}, "I32": []int32{-3, 70000}} {
		if got, err := tensor(t, dtype, "[2]", values).Ints(); err != nil || !slices.Equal(got, []int64{-3, 70000}) {
			t.Errorf("%s: %v, %v", dtype, got, err)
		}
	}
}

func TestAnUnknownTypeFailsOnlyWhenRead(t *testing.T) {
	flags := tensor(t, "BOOL", "[2]", []byte{0, 1})
	_, floatsErr := flags.Floats()
	_, intsErr := flags.Ints()
	for _, err := range []error{floatsErr, intsErr} {
		if err == nil || !strings.Contains(err.Error(), "BOOL") {
			t.Errorf("got %v, want the type named", err)
		}
	}
}

func TestCopiesOutliveTheFile(t *testing.T) {
	f, err := open(t, single("F32", "[]", []float32{5}))
	if err != nil {
		t.Fatal(err)
	}
	scalar, _ := f.Tensor("t")
	values, _ := scalar.Floats()
	if first, second := f.Close(), f.Close(); first != nil || second != nil {
		t.Errorf("Close: %v, then %v", first, second)
	}
	if _, ok := f.Tensor("t"); ok || !slices.Equal(values, []float32{5}) {
		t.Errorf("after Close: found %v, copy %v", ok, values)
	}
}

func withOffsets(offsets string) []byte {
	return encode(`{"t":{"dtype":"I8","shape":[2],"data_offsets":`+offsets+`}}`, make([]byte, 4))
}

// damaged maps a part of the expected message to a file.
var damaged = map[string][]byte{
	"only 0 bytes":                {},
	"over the limit":              []byte("<!DOCTYPE html>"),
	"ends inside its header":      encode("{}", nil)[:9],
	"header: invalid character":   encode("{,", nil),
	"not a pair":                  withOffsets("[0]"),
	"bytes -1 to 1 lie outside":   withOffsets("[-1,1]"),
	"bytes 3 to 1 lie outside":    withOffsets("[3,1]"),
	"bytes 3 to 5 lie outside":    withOffsets("[3,5]"),
	"needs 2 bytes of I8, but it": withOffsets("[0,3]"),
	"-1 is impossible":            single("I8", "[-1,-1]", []int8{1}),
	"1073741824 is impossible":    single("F32", "[1073741824,1073741824,1073741824]", []float32{}),
	"cannot unmarshal":            single("I8", "[0.5]", []int8{}),
}

func TestDamageIsNamed(t *testing.T) {
	for want, content := range damaged {
		_, err := open(t, content)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "model.safetensors") {
			t.Errorf("got %v, want the file and %q", err, want)
		}
	}
}

// Whatever parses must be readable in full, and hold as much as its shape says.
func FuzzParse(f *testing.F) {
	f.Add(single("F16", "[2,3]", make([]uint16, 6)))
	f.Add(single("I64", "[1]", []int64{1}))
	for _, content := range damaged {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		tensors, _ := parse(content)
		for _, tensor := range tensors {
			count := 1
			for _, n := range tensor.Shape {
				count *= n
			}
			if ints, err := tensor.Ints(); err == nil && len(ints) != count {
				t.Fatalf("%d integers for shape %v", len(ints), tensor.Shape)
			}
			floats, err := tensor.Floats()
			if err != nil {
				continue
			}
			if len(floats) != count {
				t.Fatalf("%d numbers for shape %v", len(floats), tensor.Shape)
			}
			if len(tensor.Shape) > 0 && tensor.Shape[0] > 0 {
				if last := tensor.AppendRow(nil, tensor.Shape[0]-1); len(last)*tensor.Shape[0] != count {
					t.Fatalf("a row of %d for shape %v", len(last), tensor.Shape)
				}
			}
		}
	})
}
