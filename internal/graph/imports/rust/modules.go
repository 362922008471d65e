package rust

import (
	"cmp"
	"maps"
	"path"
	"strings"

	"stele-context/internal/graph/imports/lookup"
	"stele-context/internal/index"
	"stele-context/internal/sys/order"
)

// A module is a module at its place in a crate.
type module struct {
	file   index.File
	symbol int    // of an inline module, or -1
	dir    string // where the files of its submodules are
	parent *module
}

// folderModule returns a module whose submodules lie beside it, as those of a root or mod.rs do.
func folderModule(f index.File, parent *module) *module {
	return &module{f, -1, path.Dir(f.Path()), parent}
}

func (m *module) root() *module {
	for m.parent != nil {
		m = m.parent
	}
	return m
}

// children returns the modules that m declares under a name, without those whose file is missing.
func (rs *Resolver) children(m *module, name string) []*module {
	o := rs.outline(m.file)
	var found []*module
	for _, i := range o.modules[scopedName{m.symbol, name}] {
		if !o.symbols[i].Prototype {
			found = append(found, rs.inlineChild(m, i))
			continue
		}
		for _, attribute := range o.paths[i] {
			if attribute != "" {
				if f, ok := rs.View.Find(lookup.Locate(m.attributeBase(), attribute)); ok {
					found = append(found, folderModule(f, m))
				}
			} else if child := rs.fileChild(m, name); child != nil {
				found = append(found, child)
			}
		}
	}
	return found
}

// attributeBase returns the folder that the path attributes in m start from.
func (m *module) attributeBase() string {
	if m.symbol < 0 {
		return path.Dir(m.file.Path())
	}
	return m.dir
}

func (rs *Resolver) inlineChild(m *module, symbol int) *module {
	o := rs.outline(m.file)
	dir := path.Join(m.dir, o.symbols[symbol].Name)
	if attribute := o.paths[symbol][0]; attribute != "" {
		dir = lookup.Locate(m.attributeBase(), attribute)
	}
	return &module{m.file, symbol, dir, m}
}

// fileChild returns the submodule in name.rs or name/mod.rs, or nil.
func (rs *Resolver) fileChild(m *module, name string) *module {
	dir := path.Join(m.dir, name)
	for _, f := range rs.First(dir, ".rs", "/mod.rs").Files {
		return &module{f, -1, dir, m}
	}
	return nil
}

// undeclaredChild returns a submodule that a macro may have declared, or nil. A file that is a
// crate's root, or that some module declares, is no such thing.
func (rs *Resolver) undeclaredChild(m *module, name string) *module {
	if rs.outline(m.file).names[name] {
		return nil
	}
	child := rs.fileChild(m, name)
	if child == nil || child.file == m.file || rs.declared(child.file) != nil {
		return nil
	}
	return child
}

// moduleAt returns the innermost module of m's file that holds a line.
func (rs *Resolver) moduleAt(m *module, line int) *module {
	for _, symbol := range rs.outline(m.file).around(line) {
		m = rs.inlineChild(m, symbol)
	}
	return m
}

// moduleOf places a file in its crate. One that no "mod" reaches goes by the layout of folders, and
// failing that is a crate of its own.
func (rs *Resolver) moduleOf(f index.File) *module {
	if m := rs.declared(f); m != nil {
		return m
	}
	own := strings.TrimSuffix(strings.TrimSuffix(f.Path(), ".rs"), "/mod")
	if base := path.Base(own); base != "lib" && base != "main" {
		parents := []string{"/mod.rs", ".rs", "/lib.rs", "/main.rs"}
		for _, parent := range rs.First(path.Dir(own), parents...).Files {
			if parent != f {
				return &module{f, -1, own, rs.moduleOf(parent)}
			}
		}
	}
	return folderModule(f, nil)
}

// declared returns the module that the roots of its package make of a file, or nil. Of several
// crates that share the file, the first has it.
func (rs *Resolver) declared(f index.File) *module {
	pkg := rs.packageOf(path.Dir(f.Path()))
	return rs.trees.Get(pkg, func() map[index.FileID]*module {
		tree := map[index.FileID]*module{}
		roots := rs.crateRoots(pkg)
		for _, root := range roots {
			if tree[root.ID] == nil {
				rs.addToTree(tree, folderModule(root, nil))
			}
		}
		return tree
	})[f.ID]
}

func (rs *Resolver) addToTree(tree map[index.FileID]*module, m *module) {
	if m.symbol < 0 {
		tree[m.file.ID] = m
	}
	byName := func(a, b scopedName) int { return cmp.Compare(a.name, b.name) }
	for _, key := range order.Sorted(maps.Keys(rs.outline(m.file).modules), byName) {
		if key.module != m.symbol {
			continue
		}
		for _, child := range rs.children(m, key.name) {
			if child.symbol >= 0 || tree[child.file.ID] == nil {
				rs.addToTree(tree, child)
			}
		}
	}
}
