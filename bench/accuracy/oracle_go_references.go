package accuracy

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"stele-context/bench/harness"
)

var (
	goTypes    = oracle[bindings]{"go/types", "bench/accuracy/oracle_go_references.go", goBindings}
	moduleLine = regexp.MustCompile(`(?m)^module\s+(\S+)`)
)

// A goModule type-checks a module from source. Its dependencies are not fetched, so identifiers
// that need their types stay unbound.
type goModule struct {
	path      string
	positions *token.FileSet
	standard  types.Importer
	// folders holds each folder's files, and imported its package, by import path.
	folders  map[string][]*ast.File
	imported map[string]*types.Package
	info     types.Info
}

func goBindings(s *harness.Sandbox, q question) (bindings, error) {
	manifest, err := os.ReadFile(filepath.Join(s.Tree, "go.mod"))
	if err != nil {
		return bindings{}, err
	}
	name := moduleLine.FindSubmatch(manifest)
	if name == nil {
		return bindings{}, fmt.Errorf("go.mod in %s names no module", s.Tree)
	}
	m := &goModule{
		path: string(name[1]), positions: token.NewFileSet(), standard: importer.Default(),
		folders: map[string][]*ast.File{}, imported: map[string]*types.Package{},
		info: types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}},
	}
	answer := bindings{Uses: make([][]site, len(q.Targets)), Unknown: make([][]site, len(q.Targets))}
	for _, file := range q.Files {
		if built, err := m.parse(s.Tree, file); err != nil {
			return bindings{}, err
		} else if built {
			answer.Files = append(answer.Files, file)
		}
	}
	for importPath := range m.folders {
		m.checkWithTests(importPath)
	}
	for _, files := range m.folders {
		for _, file := range files {
			m.bind(file, q.Targets, &answer)
		}
	}
	return answer, nil
}

// parse adds a file to its folder, unless build constraints exclude it on this platform.
func (m *goModule) parse(top, file string) (built bool, err error) {
	full := filepath.Join(top, file)
	if built, err = build.Default.MatchFile(filepath.Split(full)); !built {
		return false, err
	}
	source, err := os.ReadFile(full)
	if err != nil {
		return false, err
	}
	tree, err := parser.ParseFile(m.positions, file, source, parser.SkipObjectResolution)
	importPath := path.Join(m.path, path.Dir(file))
	m.folders[importPath] = append(m.folders[importPath], tree)
	return true, err
}

func (m *goModule) Import(importPath string) (*types.Package, error) {
	files, ours := m.folders[importPath]
	if host, _, _ := strings.Cut(importPath, "/"); !ours && strings.Contains(host, ".") {
		return nil, fmt.Errorf("%s is outside the module", importPath)
	} else if !ours {
		return m.standard.Import(importPath)
	}
	if m.imported[importPath] == nil {
		isTest := func(file *ast.File) bool { return strings.HasSuffix(m.site(file.Pos()).File, "_test.go") }
		m.imported[importPath] = m.check(importPath, slices.DeleteFunc(slices.Clone(files), isTest))
	}
	return m.imported[importPath], nil
}

// checkWithTests checks each package of a folder, as an external test is a package of its own.
func (m *goModule) checkWithTests(importPath string) {
	packages := map[string][]*ast.File{}
	for _, file := range m.folders[importPath] {
		packages[file.Name.Name] = append(packages[file.Name.Name], file)
	}
	for name, files := range packages {
		m.check(importPath+" "+name, files)
	}
}

func (m *goModule) check(importPath string, files []*ast.File) *types.Package {
	// With an error handler, the checker carries on past missing dependencies.
	config := types.Config{Importer: m, FakeImportC: true, Error: func(error) {}}
	checked, _ := config.Check(importPath, m.positions, files, &m.info)
	return checked
}

func (m *goModule) site(pos token.Pos) site {
	position := m.positions.PositionFor(pos, false)
	return site{position.Filename, position.Line}
}

// bind adds the file's identifiers to the answer. Objects are compared by position, as a package
// is checked both with and without its tests.
func (m *goModule) bind(file *ast.File, targets []target, answer *bindings) {
	for node := range ast.Preorder(file) {
		name, ok := node.(*ast.Ident)
		if !ok {
			continue
		}
		for i, t := range targets {
			if t.Name != name.Name {
				continue
			}
			used := m.info.Uses[name]
			if _, declares := m.info.Defs[name]; used == nil && !declares {
				answer.Unknown[i] = append(answer.Unknown[i], m.site(name.Pos()))
			} else if used != nil && m.declares(used, t) {
				answer.Uses[i] = append(answer.Uses[i], m.site(name.Pos()))
			}
		}
	}
}

func (m *goModule) declares(object types.Object, t target) bool {
	// The standard library's positions belong to another file set.
	if object.Pkg() == nil || !strings.HasPrefix(object.Pkg().Path(), m.path) {
		return false
	}
	// A parameter or a field can share a definition's name and line.
	if variable, ok := object.(*types.Var); ok && variable.Kind() != types.PackageVar {
		return false
	}
	at := m.site(object.Pos())
	return at.File == t.File && slices.Contains(t.Lines, at.Line)
}
