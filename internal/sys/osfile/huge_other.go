//go:build !linux

package osfile

// UseHugePages does something only on Linux.
func UseHugePages[T any]([]T) {}
