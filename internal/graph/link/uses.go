package link

import (
	"context"
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract/facts"
	"stele-context/internal/graph/imports"
	"stele-context/internal/graph/imports/lookup"
	"stele-context/internal/graph/refs"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
)

// linkUses finds the implicit links of the edited files, and of those that consulted a changed key.
func (l *linker) linkUses(ctx context.Context) error {
	slices.Sort(l.changed)
	l.changed = slices.Compact(l.changed)
	nodes := l.nodesWhere(func(n Node) bool {
		language := l.Files[n].Language()
		// Where a path in code may name a module, configuration decides more than import statements show.
		reconfigured := language.Rules.Submodules && l.reconfigured[language.Family]
		return (l.edited[n] || reconfigured || overlap(l.records[n].consulted, l.changed)) && imports.Implicit(language) != nil
	})
	var folders lookup.Memo[string, folderNames]
	return l.rewrite(ctx, nodes, func(r *resolve.Resolver, f index.File, rec *record) {
		var neighbours folderNames
		if dir := path.Dir(f.Path()); f.Language().Rules.Reach == facts.Folders {
			neighbours = folders.Get(dir, func() folderNames { return l.namesIn(dir) })
		}
		l.resolveUses(r, f, rec, neighbours)
	})
}

// resolveUses sets a file's uses and the keys that they depend on. With neighbours, only the files
// of its own folder count: any other is imported.
func (l *linker) resolveUses(r *resolve.Resolver, f index.File, rec *record, neighbours folderNames) {
	self, language := l.nodeOf[f.ID], f.Language()
	dir, folder := path.Dir(l.paths[self]), folderOf(l.paths[self])
	consulted := map[key]struct{}{}
	r.Forget() // What it remembers was consulted for another file.
	r.Consult = func(name string) { consulted[keyOf(language, name)] = struct{}{} }
	defer func() { r.Consult = nil }()
	r.Consult(l.paths[self])

	wanted := imports.Implicit(language)
	if neighbours != nil {
		wanted = func(name string) bool {
			k := keyOf(language, name)
			consulted[k.in(folder)] = struct{}{}
			definer, ok := neighbours[k]
			return ok && definer != self
		}
	}
	seen := map[Node]bool{self: true, noNode: true}
	rec.uses = nil
	for _, target := range refs.Read(r, refs.Reading{File: f, Wanted: wanted}) {
		if target.File.ID < 0 {
			continue // It is in the language's prelude.
		}
		if to := l.nodeOf[target.File.ID]; !seen[to] && (neighbours == nil || target.File.InFolder(dir)) {
			seen[to], rec.uses = true, append(rec.uses, use{strings.Clone(target.Name), int32(target.At), to})
		}
	}
	rec.consulted = make([]key, 0, len(consulted))
	for k := range consulted {
		rec.consulted = append(rec.consulted, k)
	}
	slices.Sort(rec.consulted)
}

// folderNames says which file of a folder defines each outer name, or noNode if several do.
type folderNames map[key]Node

func (l *linker) namesIn(dir string) folderNames {
	names, prefix := folderNames{}, strings.TrimPrefix(dir+"/", "./")
	first, _ := slices.BinarySearch(l.paths, prefix)
	for n := Node(first); int(n) < l.Len() && strings.HasPrefix(l.paths[n], prefix); n++ {
		if strings.Contains(l.paths[n][len(prefix):], "/") {
			continue
		}
		for _, o := range l.records[n].offers.outer {
			if _, taken := names[o.key]; taken {
				names[o.key] = noNode
			} else {
				names[o.key] = n
			}
		}
	}
	return names
}
