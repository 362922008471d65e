package osfile

import (
	"syscall"
	"unsafe"
)

// UseHugePages asks for a large table to be backed by large pages. A table that is read at random
// then costs far fewer page faults and address lookups. It is only advice.
func UseHugePages[T any](table []T) {
	const hugePage = 2 << 20
	start := uintptr(unsafe.Pointer(unsafe.SliceData(table)))
	first, end := (start+hugePage-1)&^(hugePage-1), (start+uintptr(cap(table))*unsafe.Sizeof(table[0]))&^(hugePage-1)
	if first < end {
		_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, first, end-first, syscall.MADV_HUGEPAGE)
	}
}
