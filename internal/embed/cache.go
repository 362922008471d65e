package embed

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"math"
	"os"
	"slices"
	"unsafe"

	"stele-context/internal/embed/model/matrix"
	"stele-context/internal/sys/osfile"
)

// A cache file is the magic, the number of dimensions as a uint32, their CRC-32C, and then records:
//
//	key     uint64
//	scale   float32: what one step of a value is worth, or 0 if the model has no vector for the input
//	values  an int8 for each dimension
//	check   a CRC-32C of the above
//
// All is little-endian. Records are only appended, by the process that holds the lock. One that fails
// its check is passed over, and so is made again.
const (
	cacheMagic    = "STELEVEC"
	headerBytes   = len(cacheMagic) + 8
	valuesAt      = 12
	maxDimensions = 16384
)

var le = binary.LittleEndian

func checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

func sealed(data []byte, from int) []byte { return le.AppendUint32(data, checksum(data[from:])) }

func isSealed(data []byte) bool { return checksum(data[:len(data)-4]) == le.Uint32(data[len(data)-4:]) }

// A vector is a unit vector at a quarter of its size, which moves a cosine by about 0.001.
type vector struct {
	scale  float32
	values []int8
}

func quantise(unit []float32) vector {
	v := vector{scale: max(slices.Max(unit), -slices.Min(unit)) / math.MaxInt8, values: make([]int8, len(unit))}
	for i, x := range unit {
		v.values[i] = int8(math.Round(float64(x / v.scale)))
	}
	return v
}

func (v vector) cosine(w vector) float32 {
	return v.scale * w.scale * float32(matrix.DotInt8(v.values, w.values))
}

// A cache reads and extends one file of vectors. It is not safe for concurrent use.
type cache struct {
	// open opens the folder anew each time, as it may have been deleted.
	open func() (*os.Root, error)
	name string

	file       os.FileInfo
	data       []byte
	unmap      func() error
	dimensions int
	// rows finds each good record among the first count.
	rows  map[key]int32
	count int
	// generation changes whenever rows that were given out no longer hold.
	generation int
}

func (c *cache) recordBytes() int { return valuesAt + c.dimensions + 4 }

func (c *cache) record(row int32) []byte {
	return c.data[headerBytes+int(row)*c.recordBytes():][:c.recordBytes()]
}

// vector is valid until the next call of sync or close.
func (c *cache) vector(row int32) vector {
	record := c.record(row)
	values := unsafe.Slice((*int8)(unsafe.Pointer(&record[valuesAt])), c.dimensions)
	return vector{math.Float32frombits(le.Uint32(record[8:])), values}
}

func (c *cache) close() {
	if c.unmap != nil {
		_ = c.unmap() // Nothing can be done about it, and nothing is lost.
	}
	c.file, c.data, c.unmap, c.rows = nil, nil, nil, nil
	c.dimensions, c.count, c.generation = 0, 0, c.generation+1
}

// sync catches up with the file, which another process may have extended, replaced or deleted.
func (c *cache) sync() error {
	dir, err := c.open()
	if err != nil {
		return err
	}
	defer dir.Close()
	info, err := dir.Lstat(c.name)
	if c.file != nil && (err != nil || !os.SameFile(info, c.file) || info.Size() < int64(len(c.data))) {
		c.close()
	}
	if err != nil || !info.Mode().IsRegular() || info.Size() <= int64(max(len(c.data), headerBytes)) {
		return nil
	}
	file, err := dir.Open(c.name)
	if err != nil {
		return err
	}
	defer file.Close()
	// Rows that were given out do not hold in a file that has just replaced the one looked at.
	if opened, err := file.Stat(); err != nil || !os.SameFile(opened, info) {
		c.close()
		return err
	}
	data, unmap, err := osfile.Map(file)
	if err != nil {
		return err
	}
	if c.unmap != nil {
		_ = c.unmap()
	}
	c.file, c.data, c.unmap = info, data, unmap
	c.readRecords()
	return nil
}

func (c *cache) readRecords() {
	if c.dimensions == 0 {
		if len(c.data) < headerBytes || string(c.data[:len(cacheMagic)]) != cacheMagic || !isSealed(c.data[:headerBytes]) {
			return
		}
		c.dimensions = int(min(le.Uint32(c.data[len(cacheMagic):]), maxDimensions))
		c.rows = make(map[key]int32, len(c.data)/c.recordBytes())
	}
	for ; c.count < (len(c.data)-headerBytes)/c.recordBytes(); c.count++ {
		row := int32(c.count)
		switch k, scale := key(le.Uint64(c.record(row))), c.vector(row).scale; {
		case !isSealed(c.record(row)):
		case scale == 0:
			c.rows[k] = without
		case scale > 0 && scale < 1:
			c.rows[k] = row
		}
	}
}

// lock returns the file whose closing lets go of the lock, or nil if another process holds it.
func (c *cache) lock() (*os.File, error) {
	dir, err := c.open()
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	file, err := dir.OpenFile(c.name+".lock", os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	if locked, err := osfile.TryLock(file); !locked {
		file.Close()
		return nil, err
	}
	return file, nil
}

func header(dimensions int) []byte {
	return sealed(le.AppendUint32([]byte(cacheMagic), uint32(dimensions)), 0)
}

// add appends vectors, of which a nil one marks an input that has none. The caller holds the lock.
func (c *cache) add(keys []key, units [][]float32) error {
	err := c.sync()
	dimensions := c.dimensions
	for _, unit := range units {
		if dimensions = cmp.Or(dimensions, len(unit)); unit != nil && len(unit) != dimensions || dimensions > maxDimensions {
			return fmt.Errorf("the model gave a vector of %d numbers, which does not fit the others", len(unit))
		}
	}
	if err != nil || dimensions == 0 || len(keys) == 0 {
		return err
	}
	var records []byte
	for i, unit := range units {
		v, start := vector{values: make([]int8, dimensions)}, len(records)
		if unit != nil {
			v = quantise(unit)
		}
		records = le.AppendUint32(le.AppendUint64(records, uint64(keys[i])), math.Float32bits(v.scale))
		for _, value := range v.values {
			records = append(records, byte(value))
		}
		records = sealed(records, start)
	}
	if c.dimensions == 0 {
		return c.replace(append(header(dimensions), records...))
	}
	dir, err := c.open()
	if err != nil {
		return err
	}
	defer dir.Close()
	file, err := dir.OpenFile(c.name, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil // It was deleted just now, so these are made again with the rest.
	} else if err != nil {
		return err
	}
	// This writes over the half record that a killed process may have left.
	_, err = file.WriteAt(records, int64(headerBytes+c.count*c.recordBytes()))
	return errors.Join(err, file.Close())
}

// keep rewrites the file with only the good records that wanted picks. The caller holds the lock.
func (c *cache) keep(wanted func(row int32) bool) error {
	data := header(c.dimensions)
	for row := range int32(c.count) {
		if record := c.record(row); wanted(row) && isSealed(record) {
			data = append(data, record...)
		}
	}
	return c.replace(data)
}

func (c *cache) replace(data []byte) error {
	dir, err := c.open()
	if err != nil {
		return err
	}
	defer dir.Close()
	c.close()
	return osfile.Replace(dir, c.name, data)
}
