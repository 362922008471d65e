// Package filecache keeps values that may be lost in a folder of bounded size.
package filecache

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"stele-context/internal/sys/order"
	"stele-context/internal/sys/osfile"
)

// A Cache is a folder with one compressed file per key. Several processes may share it.
type Cache struct {
	Dir *os.Root
	// MaxFiles and MaxBytes bound the folder. MaxBytes also bounds one value before compression.
	MaxFiles int
	MaxBytes int64
}

// nameBytes of a key's hash name its file.
const nameBytes = 16

// fileName lets a key be any text.
func fileName(key string) string {
	sum := sha256.Sum256([]byte(key))
	return hex.EncodeToString(sum[:nameBytes])
}

// Owns reports whether a cache makes files of that name. Its folder may also hold the user's own.
func Owns(name string) bool {
	name, _, _ = strings.Cut(name, ".tmp")
	sum, err := hex.DecodeString(name)
	return err == nil && len(sum) == nameBytes
}

func (c Cache) has(key string) bool {
	info, err := c.Dir.Lstat(fileName(key))
	return err == nil && info.Mode().IsRegular()
}

// Get returns a key's value, unless it is missing or damaged.
func (c Cache) Get(key string) ([]byte, bool) {
	// Opening a planted pipe would wait for ever.
	if !c.has(key) {
		return nil, false
	}
	f, err := c.Dir.Open(fileName(key))
	if err != nil {
		return nil, false
	}
	defer f.Close()
	r, err := gzip.NewReader(f)
	if err != nil {
		return nil, false
	}
	value, err := io.ReadAll(io.LimitReader(r, c.MaxBytes+1))
	return value, err == nil && int64(len(value)) <= c.MaxBytes
}

// Touch marks a key as just used, and reports whether it has a value.
func (c Cache) Touch(key string) bool {
	now := time.Now()
	return c.has(key) && c.Dir.Chtimes(fileName(key), now, now) == nil
}

// Put sets a key's value. The folder may pass its bounds until the next Trim.
func (c Cache) Put(key string, value []byte) error {
	var packed bytes.Buffer
	// The level is valid, and writing to memory cannot fail.
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	_, _ = w.Write(value)
	_ = w.Close()
	return osfile.Replace(c.Dir, fileName(key), packed.Bytes())
}

// Trim deletes the values that were put or touched longest ago until the rest are within bounds.
func (c Cache) Trim() error {
	entries, err := fs.ReadDir(c.Dir.FS(), ".")
	if err != nil {
		return err
	}
	var files []fs.FileInfo
	for _, e := range entries {
		if info, err := e.Info(); err == nil && Owns(e.Name()) {
			files = append(files, info)
		}
	}
	order.Sort(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for i, f := range files {
		if total += f.Size(); i >= c.MaxFiles || total > c.MaxBytes {
			_ = c.Dir.Remove(f.Name()) // Another process may have done so, or be reading it.
		}
	}
	return nil
}
