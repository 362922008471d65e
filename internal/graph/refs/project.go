// Package refs answers questions about references: who uses a definition, what implements it, and
// what it calls. It reads stored facts, and source only for the words outside them.
package refs

import (
	"context"
	"iter"
	"runtime"
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/imports"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/graph/web"
	"stele-context/internal/index"
	"stele-context/internal/project"
	"stele-context/internal/sys/parallel"
	"stele-context/internal/text/accent"
)

// Budget is how many steps of resolving one question may take on each worker. A step is about a
// microsecond. Past it, an answer is partial and says so.
const Budget = 10_000_000

// A Project is what references are sought in. It remembers what it has resolved, so one serves many
// questions about a view, one at a time.
type Project struct {
	*resolve.Project
	Files *project.Project

	resolvers []*resolve.Resolver
	budget    int
	web       *web.App
}

// New returns a project that has read nothing yet.
func New(v *index.View, files *project.Project) *Project {
	p := &Project{Project: &resolve.Project{View: v, Imports: imports.New(v, files)}, Files: files, budget: Budget}
	p.resolvers = make([]*resolve.Resolver, runtime.GOMAXPROCS(0))
	p.resolvers[0] = p.NewResolver()
	return p
}

// Resolver returns the resolver for the caller's own goroutine.
func (p *Project) Resolver() *resolve.Resolver { return p.resolvers[0] }

// InParallel does n pieces of work, each with one of the resolvers.
func (p *Project) InParallel(ctx context.Context, n int, work func(r *resolve.Resolver, i int) error) error {
	// A goroutine costs more than a few files do.
	const filesPerWorker = 4
	workers := min(len(p.resolvers), 1+n/filesPerWorker)
	return index.Guard(func() error {
		return parallel.Run(ctx, workers, n, func(_ context.Context, worker int, jobs iter.Seq[int]) error {
			if p.resolvers[worker] == nil {
				p.resolvers[worker] = p.NewResolver()
			}
			for i := range jobs {
				if err := work(p.resolvers[worker], i); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

// Lookup is [resolve.Definitions], and also finds a member that a named type inherits, or that
// a convention gives the name: the field weight for getWeight.
func (p *Project) Lookup(name string) []resolve.Definition {
	defs := p.declared(name)
	if other := accent.OtherForm(name); defs == nil && other != name {
		defs = p.declared(other)
	}
	if defs != nil {
		return defs
	}
	name = resolve.Bare(name)
	_, used := lang.SplitName(name)
	for _, l := range lang.All() {
		for i := range l.Rules.Conventions {
			// A getter does not answer for its property, or a field that was removed would seem to remain.
			c := &l.Rules.Conventions[i]
			if c.In != l.Name || c.By == nil || c.Method && !c.IsUsedBy(l.Name) || c.DeclaredName(used) == "" {
				continue
			}
			for _, d := range p.declared(strings.TrimSuffix(name, used) + c.DeclaredName(used)) {
				if p.Resolver().Follows(d, c) && c.UsedName(d.Name) == used && !slices.ContainsFunc(defs, d.Is) {
					defs = append(defs, d)
				}
			}
		}
	}
	return defs
}

func (p *Project) declared(name string) []resolve.Definition {
	defs := resolve.Definitions(p.View, name)
	if owner, member := lang.SplitName(resolve.Bare(name)); defs == nil && owner != "" {
		for _, t := range resolve.Definitions(p.View, owner) {
			if t.Kind.IsType() {
				for _, d := range p.Resolver().Members(t, member) {
					if !slices.ContainsFunc(defs, d.Is) {
						defs = append(defs, d)
					}
				}
			}
		}
	}
	return defs
}
