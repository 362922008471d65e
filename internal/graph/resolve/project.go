// Package resolve says which definitions the names in code mean. It joins the stored facts of
// files as a compiler would, by scopes, imports, packages and the types of receivers, and reads no
// source. It does only the work that a question needs.
//
// Nothing here asks which language a file has. What differs is in [facts.Rules] and in the facts.
package resolve

import (
	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/imports"
	"stele-context/internal/graph/imports/lookup"
	"stele-context/internal/index"
)

// A Project is what the resolvers of one view share. It is safe for concurrent use.
type Project struct {
	View    *index.View
	Imports *imports.Resolver
	// Done, if set, ends every budget when it is closed.
	Done <-chan struct{}

	units lookup.Memo[index.FileID, *unit]
	// headers has the files that each includes.
	headers lookup.Memo[index.FileID, []index.File]
	// folders groups the files that define a name.
	folders lookup.Memo[string, map[string][]index.FileID]
	shared  lookup.Memo[*lang.Language, []*unit]
	words   lookup.Memo[wordKey, []index.FileID]
}

const (
	// maxDepth bounds how far one name is followed through others.
	maxDepth = 200
	// maxSteps bounds the work for one reference. Past it, the reference matches by name alone.
	maxSteps = 50_000
)

// A Resolver remembers what it has worked out. It belongs to one goroutine, which runs under
// [index.Guard].
type Resolver struct {
	*Project
	// Consult, if set, is told each name that is looked up and the path of each file whose bindings
	// are read. After Forget, an answer depends on nothing else but the targets of imports.
	Consult func(key string)
	// Steps counts the work done so far.
	Steps int

	frames     map[*unit]*frame
	names      map[nameKey]*slot[result]
	exports    map[nameKey]*slot[result]
	ancestries map[def]*slot[ancestry]
	members    map[memberKey]*slot[[]def]
	named      map[namedKey][]def
	subtypes   map[def][]subtype

	// closure has the files that includer reads. Only the latest is kept, since each may be thousands.
	includer *unit
	closure  map[index.FileID]bool

	// depth is how many computations are under way, and lowest the outermost of them that was asked
	// for again, or 0 if a limit was met.
	depth, lowest int
	lastStep      int
}

// NewResolver returns a resolver that knows nothing yet.
func (p *Project) NewResolver() *Resolver {
	r := &Resolver{Project: p}
	r.Forget()
	return r
}

// Forget drops what the resolver has worked out.
func (r *Resolver) Forget() {
	r.frames, r.ancestries, r.members = map[*unit]*frame{}, map[def]*slot[ancestry]{}, map[memberKey]*slot[[]def]{}
	r.names, r.exports = map[nameKey]*slot[result]{}, map[nameKey]*slot[result]{}
	r.named, r.subtypes = map[namedKey][]def{}, map[def][]subtype{}
	r.includer = nil
	r.begin()
}

// begin starts a computation that has the whole of maxSteps.
func (r *Resolver) begin() { r.depth, r.lowest, r.lastStep = 0, maxDepth, r.Steps+maxSteps }

// IsCancelled reports whether nobody waits for the answer any more.
func (p *Project) IsCancelled() bool {
	select {
	case <-p.Done:
		return true
	default:
		return false
	}
}

// IsSpent reports whether work with a budget of steps must stop.
func (r *Resolver) IsSpent(budget int) bool { return r.Steps > budget || r.IsCancelled() }

func (r *Resolver) consult(key string) {
	if r.Consult != nil {
		r.Consult(key)
	}
}

// A slot holds a remembered answer, or the depth at which it is being worked out.
type slot[V any] struct {
	value V
	depth uint8
	done  bool
}

// get returns the slot's answer. One that depends on itself sees the zero value there, and what was
// worked out from that on the way is not kept.
func (s *slot[V]) get(r *Resolver, compute func() V) (value V) {
	switch {
	case s.done:
		return s.value
	case s.depth > 0:
		r.lowest = min(r.lowest, int(s.depth))
		return value
	case r.depth == maxDepth-1 || r.Steps > r.lastStep:
		r.lowest = 0
		return value
	}
	r.Steps++
	r.depth++
	outer := r.lowest
	s.depth, r.lowest = uint8(r.depth), maxDepth
	value = compute()
	if s.depth = 0; r.lowest >= r.depth {
		s.value, s.done, r.lowest = value, true, maxDepth
	}
	r.lowest = min(r.lowest, outer)
	r.depth--
	return value
}

func remember[K comparable, V any](r *Resolver, slots map[K]*slot[V], key K, compute func() V) V {
	s := slots[key]
	if s == nil {
		s = new(slot[V])
		slots[key] = s
	}
	return s.get(r, compute)
}

// A frame is some facts of a unit, and what their expressions have come to.
type frame struct {
	unit    *unit
	facts   *facts.File
	results []*slot[result]
}

func newFrame(u *unit, f *facts.File) *frame {
	return &frame{u, f, make([]*slot[result], len(f.Nodes))}
}

// frameOf returns the frame of a unit's interface.
func (r *Resolver) frameOf(u *unit) *frame {
	f := r.frames[u]
	if f == nil {
		f = newFrame(u, u.facts)
		r.frames[u] = f
	}
	return f
}
