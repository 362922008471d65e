package parallel

import (
	"context"
	"errors"
	"iter"
	"runtime/debug"
	"sync/atomic"
	"testing"
)

func TestRunDoesEachJobOnce(t *testing.T) {
	for _, n := range []int{0, 1, 3, 1000} {
		done := make([]atomic.Int32, n)
		var started atomic.Int32
		err := Run(t.Context(), 4, n, func(_ context.Context, worker int, jobs iter.Seq[int]) error {
			started.Add(1 << worker)
			if !debug.SetPanicOnFault(true) {
				return errors.New("a fault would end the process")
			}
			for i := range jobs {
				done[i].Add(1)
			}
			return nil
		})
		if err != nil || started.Load() != 1<<min(4, n)-1 {
			t.Errorf("%d jobs: workers %04b started, %v", n, started.Load(), err)
		}
		for i := range done {
			if times := done[i].Load(); times != 1 {
				t.Fatalf("job %d of %d was done %d times", i, n, times)
			}
		}
	}
}

func TestAFailureStopsTheOtherWorkers(t *testing.T) {
	broken := errors.New("broken")
	for how, fail := range map[string]func(cancel context.CancelCauseFunc) error{
		"error":     func(context.CancelCauseFunc) error { return broken },
		"panic":     func(context.CancelCauseFunc) error { panic(broken) },
		"cancelled": func(cancel context.CancelCauseFunc) error { cancel(broken); return nil },
	} {
		for failing := range 2 {
			parent, cancel := context.WithCancelCause(t.Context())
			var got any
			func() {
				defer func() {
					if p, ok := recover().(*Panic); ok {
						got = p.Value
					}
				}()
				got = Run(parent, 2, 10, func(ctx context.Context, worker int, jobs iter.Seq[int]) error {
					if worker == failing {
						return fail(cancel)
					}
					<-ctx.Done()
					for i := range jobs {
						t.Errorf("%s: job %d began afterwards", how, i)
					}
					return ctx.Err()
				})
			}()
			if cancel(nil); got != broken {
				t.Errorf("%s in worker %d: got %v", how, failing, got)
			}
		}
	}
}
