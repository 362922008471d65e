package accuracy

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"stele-context/bench/harness"
)

var moduleLine = regexp.MustCompile(`(?m)^module\s+(\S+)`)

// A goModule is a module type-checked from source. Its dependencies are not fetched, so identifiers
// that need their types stay unbound. Each package is checked once, with its tests, as
// types.Implements needs one object for each type.
type goModule struct {
	positions *token.FileSet
	standard  types.Importer
	files     []*ast.File
	// sources has each package's files by import path. That of an external test ends in "_test".
	sources map[string][]*ast.File
	// checked has nil for a package whose check is under way.
	checked map[string]*types.Package
	cycle   error
	info    types.Info
}

func loadGoModule(top string) (*goModule, error) {
	manifest, err := os.ReadFile(filepath.Join(top, "go.mod"))
	if err != nil {
		return nil, err
	}
	name := moduleLine.FindSubmatch(manifest)
	if name == nil {
		return nil, fmt.Errorf("go.mod in %s names no module", top)
	}
	files, err := harness.Repository{Dir: top}.Files(".", []string{".go"})
	if err != nil {
		return nil, err
	}
	m := &goModule{
		positions: token.NewFileSet(), standard: importer.Default(),
		sources: map[string][]*ast.File{}, checked: map[string]*types.Package{},
		info: types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}},
	}
	for _, file := range files {
		if err := m.parse(top, string(name[1]), file); err != nil {
			return nil, err
		}
	}
	for _, importPath := range slices.Sorted(maps.Keys(m.sources)) {
		m.check(importPath)
	}
	return m, m.cycle
}

// parse adds a file to its package, unless build constraints exclude it on this platform.
func (m *goModule) parse(top, module, file string) error {
	full := filepath.Join(top, file)
	if built, err := build.Default.MatchFile(filepath.Split(full)); !built {
		return err
	}
	source, err := os.ReadFile(full)
	if err != nil {
		return err
	}
	tree, err := parser.ParseFile(m.positions, file, source, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	importPath := path.Join(module, path.Dir(file))
	if strings.HasSuffix(tree.Name.Name, "_test") {
		importPath += "_test"
	}
	m.files, m.sources[importPath] = append(m.files, tree), append(m.sources[importPath], tree)
	return nil
}

func (m *goModule) Import(importPath string) (*types.Package, error) {
	if m.sources[importPath] != nil {
		return m.check(importPath), m.cycle
	}
	if host, _, _ := strings.Cut(importPath, "/"); strings.Contains(host, ".") {
		return nil, fmt.Errorf("%s is outside the module", importPath)
	}
	return m.standard.Import(importPath)
}

func (m *goModule) check(importPath string) *types.Package {
	if checked, started := m.checked[importPath]; !started {
		m.checked[importPath] = nil
		// With an error handler, the checker carries on past missing dependencies.
		config := types.Config{Importer: m, FakeImportC: true, Error: func(error) {}}
		m.checked[importPath], _ = config.Check(importPath, m.positions, m.sources[importPath], &m.info)
	} else if checked == nil {
		m.cycle = fmt.Errorf("%s cannot be checked together with its tests, which make a cycle of imports", importPath)
	}
	return m.checked[importPath]
}

func (m *goModule) site(pos token.Pos) site {
	position := m.positions.PositionFor(pos, false)
	return site{position.Filename, position.Line}
}

// declares reports whether an object is the module's own.
func (m *goModule) declares(object types.Object) bool {
	return object != nil && object.Pkg() != nil && m.checked[object.Pkg().Path()] == object.Pkg()
}

// used returns what an identifier refers to, or nil. A member of an instantiated type is its generic origin.
func (m *goModule) used(name *ast.Ident) types.Object { return goOrigin(m.info.Uses[name]) }

func goOrigin(object types.Object) types.Object {
	switch object := object.(type) {
	case *types.Func:
		return object.Origin()
	case *types.Var:
		return object.Origin()
	}
	return object
}
