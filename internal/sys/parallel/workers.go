// Package parallel runs goroutines whose panics reach the one that waits for them. A panic on a plain
// goroutine would end the whole server, and not just the call that it works for.
package parallel

import (
	"fmt"
	"runtime/debug"
	"sync"
)

// A Group is used like a [sync.WaitGroup].
type Group struct {
	running  sync.WaitGroup
	first    sync.Once
	panicked any
}

// Go runs work on a new goroutine. A fault in a mapped file there is a panic too.
func (g *Group) Go(work func()) {
	g.running.Go(func() {
		defer func() {
			if p := recover(); p != nil {
				g.first.Do(func() { g.panicked = fmt.Sprintf("%v\n%s", p, debug.Stack()) })
			}
		}()
		debug.SetPanicOnFault(true)
		work()
	})
}

// Wait returns when all work has ended, or then panics if any did.
func (g *Group) Wait() {
	if g.running.Wait(); g.panicked != nil {
		panic(g.panicked)
	}
}
