package graph

import (
	"context"
	"slices"
	"sync"

	"stele-context/internal/graph/refs"
	"stele-context/internal/index"
)

// A Cache makes the graph of a view from that of the one before. The zero value is empty.
type Cache struct {
	mu sync.Mutex
	// last keeps its view mapped, since a file that changed is compared with what it was.
	last *Graph
}

// Clear lets go of the last graph.
func (c *Cache) Clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.keep(nil)
}

func (c *Cache) keep(g *Graph) {
	if g != nil {
		g.view.Retain()
	}
	if c.last != nil {
		c.last.view.Release()
	}
	c.last = g
}

// Of returns the graph of a project's view. It is valid as long as that view.
func (c *Cache) Of(ctx context.Context, code *refs.Project) (*Graph, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.last != nil && c.last.view == code.View {
		return c.last, nil
	}
	old := c.last
	if old == nil {
		old = &Graph{}
	}
	g, err := update(ctx, old, code)
	if err == nil {
		c.keep(g)
	}
	return g, err
}

// An edit is a file that differs between two graphs. Either side is the zero File if it is missing.
type edit struct{ before, after index.File }

func exists(f index.File) bool { return f != index.File{} }

func update(ctx context.Context, old *Graph, code *refs.Project) (*Graph, error) {
	g := &Graph{view: code.View}
	samePaths := g.number(old)
	var edits []edit
	g.uses = make([][]use, g.Len())
	for n, f := range g.files {
		was, ok := Node(n), samePaths
		if !samePaths {
			was, ok = old.nodes[g.paths[n]]
		}
		switch {
		case !ok:
			edits = append(edits, edit{after: f})
		case old.files[was].Hash() != f.Hash() || old.files[was].Language() != f.Language():
			edits = append(edits, edit{old.files[was], f})
		default:
			g.uses[n] = old.uses[was]
		}
	}
	for was := 0; was < old.Len() && !samePaths; was++ {
		if _, kept := g.nodes[old.paths[was]]; !kept {
			edits = append(edits, edit{before: old.files[was]})
		}
	}
	if samePaths && edits == nil {
		g.imports, g.out, g.in, g.warnings = old.imports, old.out, old.in, old.warnings
		return g, nil
	}

	everything := !samePaths || slices.ContainsFunc(edits, edit.movesImports)
	redo := g.affectedBy(edits)
	if err := g.findUses(ctx, code, redo); err != nil {
		return nil, err
	}
	if everything {
		g.imports, g.out = make([]imported, g.Len()), make([][]Node, g.Len())
	} else {
		g.imports, g.out, g.warnings = slices.Clone(old.imports), slices.Clone(old.out), old.warnings
	}
	byID := make([]Node, g.view.FileIDs)
	for n, f := range g.files {
		byID[f.ID] = Node(n)
	}
	for n := range g.files {
		if everything || redo[n] {
			g.imports[n] = resolveImports(code.Imports, g.files[n], byID)
			g.out[n] = g.targets(Node(n))
		}
	}
	if everything {
		g.warnings, g.in = code.Imports.Warnings(), reversed(g.out)
	} else {
		g.in = g.mendedIn(old, redo)
	}
	return g, ctx.Err()
}

// number gives the view's files their nodes, and reports whether those are the old graph's.
func (g *Graph) number(old *Graph) (same bool) {
	same = old.Len() == g.view.Files && old.view != nil
	g.files = make([]index.File, g.view.Files)
	for f := range g.view.Under("") {
		n, ok := old.nodes[f.Path()]
		if same = same && ok; !same {
			break
		}
		g.files[n] = f
	}
	if same {
		g.paths, g.nodes = old.paths, old.nodes
		return true
	}
	g.files = slices.SortedFunc(g.view.Under(""), index.ByPath)
	g.paths, g.nodes = make([]string, len(g.files)), make(map[string]Node, len(g.files))
	for n, f := range g.files {
		g.paths[n] = f.Path()
		g.nodes[g.paths[n]] = Node(n)
	}
	return false
}

// targets merges a file's links into its edges.
func (g *Graph) targets(from Node) (to []Node) {
	for _, l := range g.imports[from].links {
		to = append(to, l.to...)
	}
	for _, u := range g.uses[from] {
		if n, ok := g.nodes[u.path]; ok {
			to = append(to, n)
		}
	}
	slices.Sort(to)
	return slices.DeleteFunc(slices.Compact(to), func(n Node) bool { return n == from })
}

// mendedIn returns the old graph's incoming edges, changed where the redone files' edges have.
func (g *Graph) mendedIn(old *Graph, redo []bool) [][]Node {
	in := slices.Clone(old.in)
	for n, redone := range redo {
		if !redone || slices.Equal(old.out[n], g.out[n]) {
			continue
		}
		for _, to := range slices.Concat(old.out[n], g.out[n]) {
			at, had := slices.BinarySearch(in[to], Node(n))
			if _, has := slices.BinarySearch(g.out[n], to); has && !had {
				in[to] = slices.Insert(slices.Clone(in[to]), at, Node(n))
			} else if had && !has {
				in[to] = slices.Delete(slices.Clone(in[to]), at, at+1)
			}
		}
	}
	return in
}

func reversed(out [][]Node) [][]Node {
	counts, total := make([]int, len(out)), 0
	for _, targets := range out {
		total += len(targets)
		for _, to := range targets {
			counts[to]++
		}
	}
	in, room := make([][]Node, len(out)), make([]Node, total)
	for n, count := range counts {
		in[n], room = room[:0:count], room[count:]
	}
	for from, targets := range out {
		for _, to := range targets {
			in[to] = append(in[to], Node(from))
		}
	}
	return in
}
