package osfile

import (
	"os"
	"syscall"
)

// Created returns when a file was made, in Unix nanoseconds, or 0 if the system does not say.
func Created(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		if data, ok := info.Sys().(*syscall.Win32FileAttributeData); ok {
			return data.CreationTime.Nanoseconds()
		}
	}
	return 0
}
