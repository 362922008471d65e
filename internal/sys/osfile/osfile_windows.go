package osfile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"time"
	"unsafe"
)

// Win32 values that package syscall does not name.
const (
	lockFailImmediately = 1
	lockExclusive       = 2

	errSharingViolation syscall.Errno = 32
	errLockViolation    syscall.Errno = 33
)

var lockFileEx = syscall.NewLazyDLL("kernel32.dll").NewProc("LockFileEx")

func identity(info fs.FileInfo) (ctime int64, inode uint64) {
	if attrs, ok := info.Sys().(*syscall.Win32FileAttributeData); ok {
		return attrs.CreationTime.Nanoseconds(), 0
	}
	return 0, 0
}

func mapFile(f *os.File, size int) ([]byte, func() error, error) {
	mapping, err := syscall.CreateFileMapping(syscall.Handle(f.Fd()), nil, syscall.PAGE_READONLY, 0, 0, nil)
	if err != nil {
		return nil, nil, err
	}
	defer syscall.CloseHandle(mapping) // the view keeps the mapping alive
	addr, err := syscall.MapViewOfFile(mapping, syscall.FILE_MAP_READ, 0, 0, uintptr(size))
	if err != nil {
		return nil, nil, err
	}
	// The view is outside the Go heap, so its address is a stable pointer.
	first := *(**byte)(unsafe.Pointer(&addr))
	return unsafe.Slice(first, size), func() error { return syscall.UnmapViewOfFile(addr) }, nil
}

func tryLock(f *os.File) (bool, error) {
	// Windows locks are mandatory: a byte far past the end leaves the content readable.
	at := syscall.Overlapped{OffsetHigh: 1 << 30}
	ok, _, err := lockFileEx.Call(f.Fd(), lockExclusive|lockFailImmediately, 0, 1, 0, uintptr(unsafe.Pointer(&at)))
	switch {
	case ok != 0:
		return true, nil
	case errors.Is(err, errLockViolation):
		return false, nil
	}
	return false, err
}

// Rename retries for about a second, since any reader of the target blocks it.
func Rename(dir *os.Root, from, to string) error {
	for wait := time.Millisecond; ; wait *= 2 {
		err := dir.Rename(from, to)
		busy := errors.Is(err, syscall.ERROR_ACCESS_DENIED) || errors.Is(err, errSharingViolation)
		if !busy || wait > time.Second {
			return err
		}
		time.Sleep(wait)
	}
}

// SyncDir does nothing, as Windows has no call that syncs a folder.
func SyncDir(*os.Root) error { return nil }
