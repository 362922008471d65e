package harness

import (
	"fmt"
	"os"
	"strings"
	"syscall"
)

func peakMemory(state *os.ProcessState) int64 {
	return int64(state.SysUsage().(*syscall.Rusage).Maxrss) * 1024
}

// PrivateMemory returns a process's anonymous resident bytes. Mapped index files are left out,
// since servers share those pages and the kernel can drop them.
func PrivateMemory(pid int) (int64, error) {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, err
	}
	_, value, _ := strings.Cut(string(text), "RssAnon:")
	var kibibytes int64
	if _, err := fmt.Sscan(value, &kibibytes); err != nil {
		return 0, fmt.Errorf("reading RssAnon of process %d: %w", pid, err)
	}
	return kibibytes * 1024, nil
}
