package osfile

import "syscall"

// Created returns when a file was made, in Unix nanoseconds, or 0 if the system does not say.
func Created(path string) int64 {
	var st syscall.Stat_t
	if syscall.Stat(path, &st) != nil {
		return 0
	}
	return st.Birthtimespec.Nano()
}
