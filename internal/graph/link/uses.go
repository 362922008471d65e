package link

import (
	"context"
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract/facts"
	"stele-context/internal/graph/imports"
	"stele-context/internal/graph/imports/lookup"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
)

// linkUses finds the implicit links of the edited files, and of those that consulted a changed key.
func (l *linker) linkUses(ctx context.Context) error {
	slices.Sort(l.changed)
	l.changed = slices.Compact(l.changed)
	nodes := l.nodesWhere(func(n Node) bool {
		language := l.Files[n].Language()
		// Where a path in code may name a module, configuration and the set of files decide more than imports show.
		reconfigured := language.Rules.Submodules && (l.reconfigured[language.Family] || l.moved)
		return (l.edited[n] || reconfigured || overlap(l.records[n].consulted, l.changed)) && imports.Implicit(language) != nil
	})
	var folders lookup.Memo[string, folderNames]
	return l.rewrite(ctx, nodes, func(r *resolve.Resolver, f index.File, rec *record) {
		self, dir := l.nodeOf[f.ID], path.Dir(f.Path())
		s := useSearch{
			linker: l, file: f, dir: dir, folder: folderOf(l.paths[self]), implicit: imports.Implicit(f.Language()),
			linked: map[Node]bool{self: true}, consulted: []key{keyOf(f.Language(), l.paths[self])},
		}
		if f.Language().Rules.Reach == facts.Folders {
			s.neighbours = folders.Get(dir, func() folderNames { return l.namesIn(dir) })
		}
		s.run(r)
		slices.Sort(s.consulted)
		rec.uses, rec.consulted = s.uses, slices.Clone(slices.Compact(s.consulted))
	})
}

// A useSearch finds the uses of one file, and the keys that they depend on.
type useSearch struct {
	*linker
	file     index.File
	dir      string
	folder   digest
	implicit func(name string) bool
	// neighbours is set where a package is a folder. Files outside it are then reached by imports alone.
	neighbours folderNames

	linked    map[Node]bool
	uses      []use
	consulted []key
}

func (s *useSearch) run(r *resolve.Resolver) {
	language := s.file.Language()
	r.Forget() // What it remembers was consulted for another file.
	r.Consult = func(name string) { s.consulted = append(s.consulted, keyOf(language, name)) }
	defer func() { r.Consult = nil }()

	body := r.Open(s.file)
	resolved, useless := make([]bool, len(body.Facts.Nodes)), make([]bool, len(body.Facts.Names))
	for _, ref := range body.Facts.Refs {
		n := body.Facts.Nodes[body.Facts.Subject(ref.Expr)].Name
		if resolved[ref.Expr] || useless[n] {
			continue
		}
		name := body.Facts.Names[n]
		if useless[n] = !s.mayAddEdge(name); !useless[n] {
			resolved[ref.Expr] = true
			s.add(body.Meaning(ref.Expr), name, ref.Line)
		}
	}
}

// mayAddEdge reports whether a name can lead to a file that is not linked yet.
func (s *useSearch) mayAddEdge(name string) bool {
	if !s.implicit(name) {
		return false
	}
	if s.neighbours == nil {
		return true
	}
	k := keyOf(s.file.Language(), name)
	s.consulted = append(s.consulted, k.in(s.folder))
	return slices.ContainsFunc(s.neighbours[k], func(definer Node) bool { return !s.linked[definer] })
}

func (s *useSearch) add(m resolve.Meaning, name string, line int32) {
	if m.Certainty != resolve.Certain && !(m.Certainty == resolve.Ambiguous && m.IsExhaustive()) {
		return
	}
	for target := range m.Keys {
		if target.File < 0 {
			continue // It is in the language's prelude.
		}
		if to := s.nodeOf[target.File]; !s.linked[to] && (s.neighbours == nil || s.Files[to].InFolder(s.dir)) {
			s.linked[to], s.uses = true, append(s.uses, use{strings.Clone(name), line, to})
		}
	}
}

// folderNames says which files of a folder define each outer name.
type folderNames map[key][]Node

func (l *linker) namesIn(dir string) folderNames {
	names, prefix := folderNames{}, strings.TrimPrefix(dir+"/", "./")
	first, _ := slices.BinarySearch(l.paths, prefix)
	for n := Node(first); int(n) < l.Len() && strings.HasPrefix(l.paths[n], prefix); n++ {
		if strings.Contains(l.paths[n][len(prefix):], "/") {
			continue
		}
		alone := []Node{n}
		for _, o := range l.records[n].offers.outer {
			if others, ok := names[o.key]; ok {
				names[o.key] = append(others, n)
			} else {
				names[o.key] = alone // Its capacity is 1, so appending copies it.
			}
		}
	}
	return names
}
