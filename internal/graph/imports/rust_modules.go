package imports

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"stele-context/internal/index"
)

// A rustModule is a module at its place in a crate.
type rustModule struct {
	file   index.File
	symbol int    // of an inline module, or -1
	dir    string // where the files of its submodules are
	parent *rustModule
}

// rustFolderModule returns a module whose submodules lie beside it, as those of a root or mod.rs do.
func rustFolderModule(f index.File, parent *rustModule) *rustModule {
	return &rustModule{f, -1, path.Dir(f.Path()), parent}
}

func (m *rustModule) root() *rustModule {
	for m.parent != nil {
		m = m.parent
	}
	return m
}

// children returns the modules that m declares under a name, without those whose file is missing.
func (rs *rust) children(m *rustModule, name string) []*rustModule {
	o := rs.outline(m.file)
	var found []*rustModule
	for _, i := range o.modules[rustName{m.symbol, name}] {
		if !o.symbols[i].Prototype {
			found = append(found, rs.inlineChild(m, i))
			continue
		}
		for _, attribute := range o.paths[i] {
			if attribute != "" {
				if f, ok := rs.view.Find(locate(m.attributeBase(), attribute)); ok {
					found = append(found, rustFolderModule(f, m))
				}
			} else if child := rs.fileChild(m, name); child != nil {
				found = append(found, child)
			}
		}
	}
	return found
}

// attributeBase returns the folder that the path attributes in m start from.
func (m *rustModule) attributeBase() string {
	if m.symbol < 0 {
		return path.Dir(m.file.Path())
	}
	return m.dir
}

func (rs *rust) inlineChild(m *rustModule, symbol int) *rustModule {
	o := rs.outline(m.file)
	dir := path.Join(m.dir, o.symbols[symbol].Name)
	if attribute := o.paths[symbol][0]; attribute != "" {
		dir = locate(m.attributeBase(), attribute)
	}
	return &rustModule{m.file, symbol, dir, m}
}

// fileChild returns the submodule in name.rs or name/mod.rs, or nil.
func (rs *rust) fileChild(m *rustModule, name string) *rustModule {
	dir := path.Join(m.dir, name)
	for _, f := range rs.first(dir, ".rs", "/mod.rs").Files {
		return &rustModule{f, -1, dir, m}
	}
	return nil
}

// undeclaredChild returns a submodule that a macro may have declared, or nil. A file that is a
// crate's root, or that some module declares, is no such thing.
func (rs *rust) undeclaredChild(m *rustModule, name string) *rustModule {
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
func (rs *rust) moduleAt(m *rustModule, line int) *rustModule {
	for _, symbol := range rs.outline(m.file).around(line) {
		m = rs.inlineChild(m, symbol)
	}
	return m
}

// moduleOf places a file in its crate. One that no "mod" reaches goes by the layout of folders, and
// failing that is a crate of its own.
func (rs *rust) moduleOf(f index.File) *rustModule {
	if m := rs.declared(f); m != nil {
		return m
	}
	own := strings.TrimSuffix(strings.TrimSuffix(f.Path(), ".rs"), "/mod")
	if base := path.Base(own); base != "lib" && base != "main" {
		parents := []string{"/mod.rs", ".rs", "/lib.rs", "/main.rs"}
		for _, parent := range rs.first(path.Dir(own), parents...).Files {
			if parent != f {
				return &rustModule{f, -1, own, rs.moduleOf(parent)}
			}
		}
	}
	return rustFolderModule(f, nil)
}

// declared returns the module that the roots of its package make of a file, or nil. Of several
// crates that share the file, the first has it.
func (rs *rust) declared(f index.File) *rustModule {
	pkg := rs.packageOf(path.Dir(f.Path()))
	return rs.trees.get(pkg, func() map[index.FileID]*rustModule {
		tree := map[index.FileID]*rustModule{}
		roots := rs.crateRoots(pkg)
		for _, root := range roots {
			if tree[root.ID] == nil {
				rs.addToTree(tree, rustFolderModule(root, nil))
			}
		}
		return tree
	})[f.ID]
}

func (rs *rust) addToTree(tree map[index.FileID]*rustModule, m *rustModule) {
	if m.symbol < 0 {
		tree[m.file.ID] = m
	}
	byName := func(a, b rustName) int { return cmp.Compare(a.name, b.name) }
	for _, key := range slices.SortedFunc(maps.Keys(rs.outline(m.file).modules), byName) {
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
