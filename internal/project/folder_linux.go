//go:build (amd64 || arm64) && !portable

package project

import (
	"io"
	"io/fs"
	"runtime"
	"syscall"
	"unsafe"

	"stele-context/internal/sys/osfile"
)

// A folder is an open directory. Its methods take single names and follow no
// link. This version calls the kernel directly, so a stat allocates nothing.
type folder struct{ fd int }

const openFlags = syscall.O_RDONLY | syscall.O_CLOEXEC | syscall.O_NOFOLLOW | syscall.O_NONBLOCK

func openFolder(path string) (folder, error) {
	const workingDir = -100 // AT_FDCWD
	return folder{workingDir}.sub(path)
}

func (f folder) sub(name string) (folder, error) {
	fd, err := retry(func() (int, error) { return syscall.Openat(f.fd, name, openFlags|syscall.O_DIRECTORY, 0) })
	return folder{fd}, err
}

func (f folder) close() { syscall.Close(f.fd) }

func (f folder) stamp() (osfile.Stamp, error) {
	var st syscall.Stat_t
	err := fstat(f.fd, &st)
	return stampOf(&st), err
}

func (f folder) lstat(name string) (osfile.Stamp, fs.FileMode, error) {
	const noFollow = 0x100 // AT_SYMLINK_NOFOLLOW
	// Package syscall does not export fstatat on amd64.
	trap := uintptr(262)
	if runtime.GOARCH == "arm64" {
		trap = 79
	}
	var cname [1024]byte // some file systems allow 255 characters, not bytes
	if copy(cname[:], name) == len(cname) {
		return osfile.Stamp{}, 0, syscall.ENAMETOOLONG
	}
	var st syscall.Stat_t
	errno := syscall.EINTR
	for errno == syscall.EINTR {
		_, _, errno = syscall.Syscall6(trap, uintptr(f.fd), uintptr(unsafe.Pointer(&cname)), uintptr(unsafe.Pointer(&st)), noFollow, 0, 0)
	}
	if errno != 0 {
		return osfile.Stamp{}, 0, errno
	}
	kind := fs.ModeIrregular
	switch st.Mode & syscall.S_IFMT {
	case syscall.S_IFREG:
		kind = 0
	case syscall.S_IFDIR:
		kind = fs.ModeDir
	case syscall.S_IFLNK:
		kind = fs.ModeSymlink
	}
	return stampOf(&st), kind, nil
}

// names may be called once per open folder.
func (f folder) names() ([]string, error) {
	var buf [8192]byte
	var names []string
	for {
		n, err := retry(func() (int, error) { return syscall.ReadDirent(f.fd, buf[:]) })
		if err != nil || n == 0 {
			return names, err
		}
		_, _, names = syscall.ParseDirent(buf[:n], -1, names)
	}
}

// open returns a regular file and its size.
func (f folder) open(name string) (io.ReadSeekCloser, int64, error) {
	fd, err := retry(func() (int, error) { return syscall.Openat(f.fd, name, openFlags|syscall.O_NOCTTY, 0) })
	if err != nil {
		return nil, 0, err
	}
	var st syscall.Stat_t
	if err = fstat(fd, &st); err == nil && st.Mode&syscall.S_IFMT != syscall.S_IFREG {
		err = ErrNotRegular
	}
	if err != nil {
		syscall.Close(fd)
		return nil, 0, err
	}
	return descriptor(fd), st.Size, nil
}

type descriptor int

func (d descriptor) Read(p []byte) (int, error) {
	n, err := retry(func() (int, error) { return syscall.Read(int(d), p) })
	if n == 0 && err == nil {
		err = io.EOF
	}
	return max(n, 0), err
}

func (d descriptor) Seek(offset int64, whence int) (int64, error) {
	return syscall.Seek(int(d), offset, whence)
}

func (d descriptor) Close() error { return syscall.Close(int(d)) }

func fstat(fd int, st *syscall.Stat_t) error {
	_, err := retry(func() (int, error) { return 0, syscall.Fstat(fd, st) })
	return err
}

func retry(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); err != syscall.EINTR {
			return n, err
		}
	}
}

func stampOf(st *syscall.Stat_t) osfile.Stamp {
	return osfile.Stamp{Size: st.Size, MTime: st.Mtim.Nano(), CTime: st.Ctim.Nano(), Inode: st.Ino}
}
