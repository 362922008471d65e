// Package graph says which files depend on which, and what a change may break.
//
// An edge runs from a file to one that it imports or, where a language needs no import within a
// package, to one whose definitions it uses.
package graph

import (
	"slices"

	"stele-context/internal/index"
)

// A Node is a file of one Graph. Nodes count from 0 in the order of their paths.
type Node int32

// A Link is one reason for an edge.
type Link struct {
	// Specifier is the import as written or, if the link is implicit, the name used.
	Specifier string
	Line      int
	// Implicit marks a use that needs no import.
	Implicit bool
}

// ImportCounts says what became of import statements.
type ImportCounts struct {
	Resolved   int `json:"resolved"`
	External   int `json:"external"`
	Unresolved int `json:"unresolved"`
}

// imported is what one file's import statements name.
type imported struct {
	links      []importLink
	counts     ImportCounts
	unresolved []Link
}

type importLink struct {
	Link
	to []Node
	// declares marks Rust's "mod x", which makes a file part of the crate and says nothing of use.
	declares bool
}

// A use is an implicit link. It holds a path, so that it outlasts a renumbering of the nodes.
type use struct {
	Link
	path string
}

// A Graph is the files of one view and the edges between them. It never changes.
type Graph struct {
	view  *index.View
	paths []string
	nodes map[string]Node
	files []index.File

	imports  []imported
	uses     [][]use
	out, in  [][]Node
	warnings []string
}

// Len returns how many files there are, with edges or without.
func (g *Graph) Len() int { return len(g.paths) }

// Path returns a node's path.
func (g *Graph) Path(n Node) string { return g.paths[n] }

// File returns a node's file.
func (g *Graph) File(n Node) index.File { return g.files[n] }

// Node returns the node with that path.
func (g *Graph) Node(path string) (Node, bool) {
	n, ok := g.nodes[path]
	return n, ok
}

// Out returns the files that n depends on, in order. The slice is shared.
func (g *Graph) Out(n Node) []Node { return g.out[n] }

// In returns the files that depend on n, in order. The slice is shared.
func (g *Graph) In(n Node) []Node { return g.in[n] }

// Links returns why one file depends on another: its imports or, if it has none, a name that it uses.
func (g *Graph) Links(from, to Node) (links []Link) {
	for _, l := range g.imports[from].links {
		if slices.Contains(l.to, to) {
			links = append(links, l.Link)
		}
	}
	if i := slices.IndexFunc(g.uses[from], func(u use) bool { return u.path == g.paths[to] }); i >= 0 && links == nil {
		return []Link{g.uses[from][i].Link}
	}
	return links
}

// Imports counts a file's import statements, and lists those that look like the project's own but
// name no file.
func (g *Graph) Imports(n Node) (ImportCounts, []Link) {
	return g.imports[n].counts, g.imports[n].unresolved
}

// Warnings names the configuration files that could not be read.
func (g *Graph) Warnings() []string { return g.warnings }

// Stats are the totals of a graph.
type Stats struct {
	Edges int `json:"total_edges"`
	// Files counts those with at least one edge.
	Files      int `json:"total_files"`
	Unresolved int `json:"unresolved_imports"`
}

// Stats returns the graph's totals.
func (g *Graph) Stats() (s Stats) {
	for n := range g.paths {
		s.Edges += len(g.out[n])
		s.Unresolved += g.imports[n].counts.Unresolved
		if len(g.out[n])+len(g.in[n]) > 0 {
			s.Files++
		}
	}
	return s
}

// A Step is a file that a walk reached, and the one it was reached from.
type Step struct {
	Node, From Node
	Depth      int
}

// Walk visits each file within maxDepth edges of start once, by depth and then by path. next is Out or In.
func (g *Graph) Walk(start Node, maxDepth int, next func(Node) []Node) []Step {
	seen := make([]bool, g.Len())
	seen[start] = true
	steps := []Step{{Node: start}}
	for first := 0; first < len(steps) && steps[first].Depth < maxDepth; {
		end := len(steps)
		for _, from := range steps[first:end] {
			for _, n := range next(from.Node) {
				if !seen[n] {
					seen[n], steps = true, append(steps, Step{n, from.Node, from.Depth + 1})
				}
			}
		}
		slices.SortFunc(steps[end:], func(a, b Step) int { return int(a.Node - b.Node) })
		first = end
	}
	return steps[1:]
}
