// Package safetensors reads the tensors of a .safetensors file.
//
// The file is an 8-byte little-endian length, a JSON header of that length
// that maps each name to {dtype, shape, data_offsets: [begin, end]}, and then
// little-endian, row-major data. Offsets count from the end of the header.
package safetensors

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"

	"stele-context/internal/sys/osfile"
)

// maxHeader leaves room for about 100,000 tensors.
const maxHeader = 16 << 20

// A File is mapped, not read, so only the rows that are used cost anything.
// It is safe for concurrent use until it is closed.
type File struct {
	tensors map[string]Tensor
	unmap   func() error
}

// Open maps the file at path and checks every entry of its header.
func Open(path string) (*File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, unmap, err := osfile.Map(f)
	if err != nil {
		return nil, err
	}
	tensors, err := parse(data)
	if err != nil {
		_ = unmap() // the first error is the one to report
		return nil, fmt.Errorf("%s is not a whole safetensors file: %w", path, err)
	}
	return &File{tensors, unmap}, nil
}

// Close unmaps the file. Its Tensors must not be read afterwards; copies made
// from them stay valid. Closing again does nothing.
func (f *File) Close() error {
	unmap := f.unmap
	*f = File{}
	if unmap == nil {
		return nil
	}
	return unmap()
}

// Tensor returns the tensor of that name, if the file has one.
func (f *File) Tensor(name string) (Tensor, bool) {
	t, ok := f.tensors[name]
	return t, ok
}

func parse(file []byte) (map[string]Tensor, error) {
	if len(file) < 8 {
		return nil, fmt.Errorf("it has only %d bytes", len(file))
	}
	length, rest := binary.LittleEndian.Uint64(file), file[8:]
	if length > maxHeader {
		return nil, fmt.Errorf("its header claims %d bytes, over the limit of %d", length, maxHeader)
	}
	if length > uint64(len(rest)) {
		return nil, errors.New("it ends inside its header")
	}
	var header map[string]json.RawMessage
	if err := json.Unmarshal(rest[:length], &header); err != nil {
		return nil, fmt.Errorf("header: %w", err)
	}
	delete(header, "__metadata__")
	tensors := make(map[string]Tensor, len(header))
	for name, entry := range header {
		t, err := parseEntry(entry, rest[length:])
		if err != nil {
			return nil, fmt.Errorf("tensor %.100q: %w", name, err)
		}
		tensors[name] = t
	}
	return tensors, nil
}

func parseEntry(raw, data []byte) (Tensor, error) {
	var entry struct {
		Dtype   string `json:"dtype"`
		Shape   []int  `json:"shape"`
		Offsets []int  `json:"data_offsets"`
	}
	if err := json.Unmarshal(raw, &entry); err != nil {
		return Tensor{}, err
	}
	if len(entry.Offsets) != 2 {
		return Tensor{}, errors.New("data_offsets is not a pair")
	}
	begin, end := entry.Offsets[0], entry.Offsets[1]
	if begin < 0 || begin > end || end > len(data) {
		return Tensor{}, fmt.Errorf("bytes %d to %d lie outside the %d bytes of data", begin, end, len(data))
	}
	// A tensor of a type we cannot read is no reason to refuse the others.
	size, known := elementSizes[entry.Dtype]
	for _, n := range entry.Shape {
		if n < 0 || n > 0 && size > math.MaxInt/n {
			return Tensor{}, fmt.Errorf("a dimension of %d is impossible", n)
		}
		size *= n
	}
	if known && size != end-begin {
		return Tensor{}, fmt.Errorf("its shape needs %d bytes of %s, but it has %d", size, entry.Dtype, end-begin)
	}
	return Tensor{entry.Dtype, entry.Shape, data[begin:end:end]}, nil
}
