//go:build unix

package project

import "syscall"

func writable(dir string) bool {
	const writeOK = 2
	return syscall.Access(dir, writeOK) == nil
}
