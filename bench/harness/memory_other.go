//go:build !linux

package harness

import "os"

// Memory is measured on Linux only. A table shows 0 as "not measured".

func peakMemory(*os.ProcessState) int64 { return 0 }

func PrivateMemory(int) (int64, error) { return 0, nil }
