package index

import (
	"context"
	"iter"
	"runtime"

	"stele-context/internal/sys/parallel"
)

// MaxWorkers is the most goroutines that Parallel uses.
const MaxWorkers = 4

// Parallel runs job for each number below n, under [Guard], on a few cores. A worker, numbered from 0,
// runs one job at a time. The first error stops them all.
func Parallel(n int, job func(worker, i int) error) error {
	work := func(_ context.Context, worker int, jobs iter.Seq[int]) error {
		for i := range jobs {
			if err := job(worker, i); err != nil {
				return err
			}
		}
		return nil
	}
	return Guard(func() error {
		return parallel.Run(context.Background(), min(runtime.GOMAXPROCS(0), MaxWorkers), n, work)
	})
}
