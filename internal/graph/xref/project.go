package xref

import (
	"context"
	"iter"
	"runtime"

	"stele-context/internal/graph/imports"
	"stele-context/internal/index"
	"stele-context/internal/project"
	"stele-context/internal/sys/parallel"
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
func (p *Project) inParallel(ctx context.Context, n int, work func(r *resolver, i int)) error {
	return index.Guard(func() error {
		return parallel.Run(ctx, len(p.resolvers), n, func(_ context.Context, worker int, jobs iter.Seq[int]) error {
			r := p.resolvers[worker]
			for i := range jobs {
				if r.err != nil {
					break
				}
				if r.keptBytes > maxKeptBytes {
					r.forget()
				}
				work(r, i)
			}
			return r.err
		})
	})
}
