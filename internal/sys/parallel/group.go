// Package parallel runs goroutines whose panics reach the one that waits for them. A panic on a plain
// goroutine would end the whole server, and not just the call that it works for.
package parallel

import (
	"fmt"
	"runtime/debug"
	"sync"
)

// A Panic is what Wait panics with: a worker's panic, and where it happened.
type Panic struct {
	Value any
	Stack []byte
}

func (p *Panic) Error() string { return fmt.Sprintf("%v\n%s", p.Value, p.Stack) }

// Recovered describes a result of recover that is not nil. Call it in the deferred function, while
// the stack still shows the cause. A panic that came from a worker keeps that worker's stack.
func Recovered(value any) *Panic {
	if p, ok := value.(*Panic); ok {
		return p
	}
	return &Panic{value, debug.Stack()}
}

// A Group is used like a [sync.WaitGroup].
type Group struct {
	running  sync.WaitGroup
	first    sync.Once
	panicked *Panic
	onPanic  func(error) // may be nil
}

// Go runs work on a new goroutine. A fault in a mapped file there is a panic too.
func (g *Group) Go(work func()) { g.running.Go(func() { g.do(work) }) }

func (g *Group) do(work func()) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if value := recover(); value != nil {
			g.first.Do(func() { g.panicked = Recovered(value) })
			if g.onPanic != nil {
				g.onPanic(g.panicked)
			}
		}
	}()
	work()
}

// Wait returns when all work has ended, or then panics if any did.
func (g *Group) Wait() {
	if g.running.Wait(); g.panicked != nil {
		panic(g.panicked)
	}
}
