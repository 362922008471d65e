package graph

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract"
	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/imports"
	"stele-context/internal/index"
)

// Cycles returns the groups of files that all reach each other through imports, largest first.
// It is Tarjan's algorithm.
func (g *Graph) Cycles() (cycles [][]Node) {
	order, lowest, onStack := make([]int, g.Len()), make([]int, g.Len()), make([]bool, g.Len())
	var stack []Node
	visited := 0
	var visit func(Node)
	visit = func(n Node) {
		visited++
		order[n], lowest[n], onStack[n] = visited, visited, true
		base := len(stack)
		stack = append(stack, n)
		for _, to := range g.Imported(n) {
			if order[to] == 0 {
				visit(to)
				lowest[n] = min(lowest[n], lowest[to])
			} else if onStack[to] {
				lowest[n] = min(lowest[n], order[to])
			}
		}
		if lowest[n] != order[n] {
			return
		}
		for _, member := range stack[base:] {
			onStack[member] = false
		}
		if len(stack)-base > 1 {
			cycles = append(cycles, slices.Sorted(slices.Values(stack[base:])))
		}
		stack = stack[:base]
	}
	for n := range Node(g.Len()) {
		if order[n] == 0 {
			visit(n)
		}
	}
	slices.SortFunc(cycles, func(a, b []Node) int { return cmp.Or(len(b)-len(a), int(a[0]-b[0])) })
	return cycles
}

// Loop returns one shortest way round a cycle, from its first file back to it.
func (g *Graph) Loop(cycle []Node) []Node {
	within := func(n Node) []Node {
		return slices.DeleteFunc(g.Imported(n), func(to Node) bool { _, ok := slices.BinarySearch(cycle, to); return !ok })
	}
	return g.shortestLoop(cycle[0], within)
}

func (g *Graph) shortestLoop(start Node, next func(Node) []Node) []Node {
	from := map[Node]Node{}
	for _, step := range g.Walk(start, g.Len(), next) {
		from[step.Node] = step.From
		if slices.Contains(next(step.Node), start) {
			loop := []Node{start}
			for n := step.Node; n != start; n = from[n] {
				loop = append(loop, n)
			}
			slices.Reverse(loop[1:])
			return append(loop, start)
		}
	}
	return nil
}

// entryNames are the files, less extension, that a runtime or a build tool starts from.
var entryNames = strings.Fields(`index main app __main__ __init__ setup conftest manage wsgi asgi lib build mix program
	page layout route middleware doc package package-info module-info`)

// Unused returns the code files that nothing depends on, less those that run without being imported.
func (g *Graph) Unused() (unused []Node) {
	for n := range Node(g.Len()) {
		if !g.HasDependents(n) && mustBeImported(g.files[n]) {
			unused = append(unused, n)
		}
	}
	return unused
}

func mustBeImported(f index.File) bool {
	l, name := f.Language(), strings.ToLower(path.Base(f.Path()))
	stem := index.Stem(name)
	switch {
	case l.Class != lang.Code || !imports.Supports(l) || slices.Contains([]string{"bash", "protobuf"}, l.Name):
		return false
	case l.IsTemplate() || f.Traits()&extract.Notebook != 0:
		return false
	case f.Traits()&(extract.Test|extract.Example|extract.Vendored|extract.Minified) != 0:
		return false
	case slices.Contains(entryNames, stem) || path.Ext(name) == "" || slices.Contains([]string{".config", ".stories", ".d"}, path.Ext(stem)):
		return false
	case l.Family == "c":
		return strings.HasPrefix(path.Ext(name), ".h") // The others are linked, not included.
	}
	return !slices.ContainsFunc(f.Outline().Symbols, func(s lang.Symbol) bool {
		return s.Kind.Callable() && (strings.EqualFold(s.Name, "main") || s.Name == "init" && l.Name == "go")
	})
}

// MostCoupled returns the files that have edges, those with the most first.
func (g *Graph) MostCoupled() (nodes []Node) {
	for n := range Node(g.Len()) {
		if g.Degree(n) > 0 {
			nodes = append(nodes, n)
		}
	}
	slices.SortStableFunc(nodes, func(a, b Node) int { return g.Degree(b) - g.Degree(a) })
	return nodes
}
