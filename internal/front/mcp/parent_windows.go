package mcp

import (
	"context"
	"os"
	"syscall"
)

// watchParent closes orphaned when the parent process has died. Windows goes on reporting a dead
// parent's id, so this waits on a handle. A parent that may not be opened is not watched.
func watchParent(ctx context.Context, orphaned chan<- struct{}) {
	parent, err := syscall.OpenProcess(syscall.SYNCHRONIZE, false, uint32(os.Getppid()))
	if err != nil {
		return
	}
	defer syscall.CloseHandle(parent)
	for ctx.Err() == nil {
		const milliseconds = 1000
		event, err := syscall.WaitForSingleObject(parent, milliseconds)
		if err != nil {
			return
		}
		if event == syscall.WAIT_OBJECT_0 {
			close(orphaned)
			return
		}
	}
}
