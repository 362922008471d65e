package osfile

import (
	"runtime"
	"syscall"
	"unsafe"
)

// Created returns when a file was made, in Unix nanoseconds, or 0 if the system does not say.
func Created(path string) int64 {
	// Package syscall has no statx. These are its numbers, and its struct as far as the birth time.
	const wantBirth, workingFolder = 0x800, ^uintptr(99)
	var statx struct {
		mask    uint32
		_       [76]byte
		seconds int64
		nanos   uint32
		_       [164]byte
	}
	var call uintptr
	switch runtime.GOARCH {
	case "amd64":
		call = 332
	case "arm64":
		call = 291
	}
	name, err := syscall.BytePtrFromString(path)
	if err != nil || call == 0 {
		return 0
	}
	_, _, errno := syscall.Syscall6(call, workingFolder, uintptr(unsafe.Pointer(name)), 0, wantBirth, uintptr(unsafe.Pointer(&statx)), 0)
	if errno != 0 || statx.mask&wantBirth == 0 {
		return 0
	}
	return statx.seconds*1e9 + int64(statx.nanos)
}
