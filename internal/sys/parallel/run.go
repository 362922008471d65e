package parallel

import (
	"context"
	"iter"
	"sync/atomic"
)

// Run shares the numbers below n among at most the given number of workers, of which the caller's
// goroutine is the first. It calls work once for each worker, numbered from 0, so what a worker
// needs for all its jobs can live in local variables.
//
// An error, a panic or the end of ctx ends every worker's jobs and cancels the context that they
// were given. Run waits for them all. It returns the first error or the cause of ctx's end, and
// raises a panic again as [Group.Wait] does.
func Run(ctx context.Context, workers, n int, work func(ctx context.Context, worker int, jobs iter.Seq[int]) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var taken atomic.Int64
	jobs := func(yield func(int) bool) {
		for ctx.Err() == nil {
			if i := int(taken.Add(1)) - 1; i >= n || !yield(i) {
				return
			}
		}
	}
	group := Group{onPanic: stop}
	run := func(worker int) {
		if err := work(ctx, worker, jobs); err != nil {
			stop(err)
		}
	}
	for worker := 1; worker < min(workers, n); worker++ {
		group.Go(func() { run(worker) })
	}
	if n > 0 {
		group.do(func() { run(0) })
	}
	group.Wait()
	return context.Cause(ctx)
}
