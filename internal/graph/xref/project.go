package xref

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"stele-context/internal/graph/imports"
	"stele-context/internal/index"
	"stele-context/internal/project"
)

// A Project is what references are sought in. It remembers what it has read, so one serves many
// questions about a view, one at a time.
type Project struct {
	View    *index.View
	Files   *project.Project
	Imports *imports.Resolver

	resolvers []*resolver
}

// New returns a project that has read nothing yet.
func New(v *index.View, files *project.Project) *Project {
	p := &Project{View: v, Files: files, Imports: imports.New(v, files)}
	for range runtime.GOMAXPROCS(0) {
		p.resolvers = append(p.resolvers, p.newResolver())
	}
	return p
}

// rest closes the folders that the resolvers have open.
func (p *Project) rest() {
	for _, r := range p.resolvers {
		r.reader.Close()
	}
}

// inParallel does n pieces of work, each with one of the resolvers.
func (p *Project) inParallel(parent context.Context, n int, work func(r *resolver, i int)) error {
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	var taken atomic.Int64
	var workers sync.WaitGroup
	for _, r := range p.resolvers[:min(len(p.resolvers), n)] {
		workers.Go(func() {
			err := index.Guard(func() error {
				for i := int(taken.Add(1)) - 1; i < n && ctx.Err() == nil && r.err == nil; i = int(taken.Add(1)) - 1 {
					if r.keptBytes > maxKeptBytes {
						r.forget()
					}
					work(r, i)
				}
				return r.err
			})
			if err != nil {
				stop(err)
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}
