//go:build !amd64 && !arm64

package matrix

func nativeKernels() []*Kernel { return nil }
