package link

import (
	"context"
	"path"
	"slices"
	"sync"

	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/imports"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
)

// linkImports resolves the imports of the edited files and of the stale families.
func (l *linker) linkImports(ctx context.Context) error {
	nodes := l.nodesWhere(func(n Node) bool {
		return imports.Supports(l.Files[n].Language()) && (l.edited[n] || l.stale[l.records[n].family])
	})
	modules := newModuleSet(l.modules)
	err := l.rewrite(ctx, nodes, func(_ *resolve.Resolver, f index.File, rec *record) { l.resolveImports(f, rec, modules) })
	if err != nil {
		return err
	}
	l.modules = modules.list
	for _, n := range nodes {
		if before := l.before[n]; before != nil && before.targets != l.records[n].targets {
			l.changed = append(l.changed, keyOf(l.Files[n].Language(), l.paths[n]))
		}
	}
	// A configuration file that has just appeared was not among those that could change.
	for family, tree := range l.code.Imports.Trees() {
		for name := range tree.Configs() {
			if _, known := l.old.families[family].configs[name]; !known && l.moved {
				l.noteConfig(family, name)
			}
		}
	}
	return nil
}

func (l *linker) resolveImports(f index.File, rec *record, modules *moduleSet) {
	language, written, targets := f.Language(), f.Header().Imports, emptyDigest
	rec.imports = make([]importLink, len(written))
	for i, imp := range written {
		target := l.code.Imports.Resolve(f, imp)
		nodes := l.appendNodes(nil, target.Files)
		if target.Status == imports.Resolved && language.Rules.Submodules {
			nodes = l.appendSubmodules(nodes, f, imp)
		}
		rec.imports[i] = importLink{imp.Path, int32(imp.Line), target.Status, imports.OnlyIncludes(language, imp), modules.add(nodes)}
		targets = l.hashTarget(targets.and(digest(target.Status)), nodes, language)
	}
	if behind, ok := imports.CodeBehind(l.code.View, f); ok {
		nodes := l.appendNodes(nil, []index.File{behind})
		rec.imports = append(rec.imports, importLink{path.Base(behind.Path()), 1, imports.Resolved, false, modules.add(nodes)})
	}
	rec.targets = uint64(targets)
}

// appendNodes leaves out the files that were skipped.
func (l *linker) appendNodes(nodes []Node, files []index.File) []Node {
	nodes = slices.Grow(nodes, len(files))
	for _, f := range files {
		if n := l.nodeOf[f.ID]; n != noNode {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// appendSubmodules adds the imported names that are modules themselves.
func (l *linker) appendSubmodules(nodes []Node, f index.File, imp lang.Import) []Node {
	for _, b := range imp.Names {
		if b.Name != facts.All {
			nodes = l.appendNodes(nodes, l.code.Imports.Resolve(f, imports.Submodule(imp, b.Name)).Files)
		}
	}
	return others(nodes, noNode)
}

// hashTarget adds where an import leads. A package that is a folder stays the same as its files
// come and go, since names are sought in the folder.
func (l *linker) hashTarget(d digest, nodes []Node, language *lang.Language) digest {
	if language.Rules.Reach == facts.Folders && len(nodes) > 0 {
		return d.text(path.Dir(l.paths[nodes[0]])).text(l.Files[nodes[0]].Package())
	}
	for _, n := range nodes {
		d = d.text(l.paths[n])
	}
	return d
}

// A moduleSet numbers sets of files. It is safe for concurrent use.
type moduleSet struct {
	mu   sync.Mutex
	list [][]Node
	// byEnds finds the few modules with the same first file, last file and size.
	byEnds map[[3]Node][]int32
}

func newModuleSet(list [][]Node) *moduleSet {
	s := &moduleSet{list: list, byEnds: make(map[[3]Node][]int32, len(list))}
	for m, files := range list {
		s.byEnds[endsOf(files)] = append(s.byEnds[endsOf(files)], int32(m))
	}
	return s
}

func endsOf(files []Node) [3]Node {
	if len(files) == 0 {
		return [3]Node{}
	}
	return [3]Node{files[0], files[len(files)-1], Node(len(files))}
}

func (s *moduleSet) add(files []Node) int32 {
	s.mu.Lock()
	defer s.mu.Unlock()
	ends := endsOf(files)
	for _, m := range s.byEnds[ends] {
		if slices.Equal(s.list[m], files) {
			return m
		}
	}
	m := int32(len(s.list))
	s.list, s.byEnds[ends] = append(s.list, files), append(s.byEnds[ends], m)
	return m
}
