//go:build unix

package mcp

import (
	"context"
	"os"
	"time"
)

// parentID is taken at start-up: an orphan is given a new parent.
var parentID = os.Getppid()

// watchParent closes orphaned when the parent process has died. The end of input does not tell,
// since another process may have inherited the pipe.
func watchParent(ctx context.Context, orphaned chan<- struct{}) {
	for os.Getppid() == parentID {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
		}
	}
	close(orphaned)
}
