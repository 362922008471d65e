// Package osfile holds the file operations that differ between operating
// systems: change stamps, memory maps, locks and atomic replacement.
package osfile

import (
	"crypto/rand"
	"fmt"
	"io/fs"
	"math"
	"os"
)

// A Stamp is the metadata that changes when a file does. Times are Unix
// nanoseconds. On Windows, CTime is the creation time and Inode is 0.
type Stamp struct {
	Size, MTime, CTime int64
	Inode              uint64
}

// StampOf returns the stamp of the file that info describes.
func StampOf(info fs.FileInfo) Stamp {
	ctime, inode := identity(info)
	return Stamp{Size: info.Size(), MTime: info.ModTime().UnixNano(), CTime: ctime, Inode: inode}
}

// Map maps all of f read-only. The bytes stay valid after f is closed, until
// unmap is called, which must happen at most once. Reading them faults if the
// file has been truncated meanwhile.
func Map(f *os.File) (data []byte, unmap func() error, err error) {
	info, err := f.Stat()
	if err != nil {
		return nil, nil, err
	}
	size := info.Size()
	if size == 0 { // no system maps an empty file
		return nil, func() error { return nil }, nil
	}
	if size > math.MaxInt {
		return nil, nil, fmt.Errorf("map %s: %d bytes do not fit the address space", f.Name(), size)
	}
	data, unmap, err = mapFile(f, int(size))
	if err != nil {
		return nil, nil, &fs.PathError{Op: "map", Path: f.Name(), Err: err}
	}
	return data, unmap, nil
}

// TryLock takes an exclusive lock on f without waiting, and reports whether it
// got it. Closing f releases the lock, and so does the death of the process.
func TryLock(f *os.File) (bool, error) {
	locked, err := tryLock(f)
	if err != nil {
		return false, &fs.PathError{Op: "lock", Path: f.Name(), Err: err}
	}
	return locked, nil
}

// Replace makes data the content of name in dir. A reader sees the old content
// or the new, never a mix. Nothing is synced, so it suits data that can be
// rebuilt. A crash may leave a file called name+".tmp<random>" behind.
func Replace(dir *os.Root, name string, data []byte) error {
	temp := name + ".tmp" + rand.Text()
	err := dir.WriteFile(temp, data, 0o644)
	if err == nil {
		err = Rename(dir, temp, name)
	}
	if err != nil {
		_ = dir.Remove(temp) // the first error is the one to report
	}
	return err
}
