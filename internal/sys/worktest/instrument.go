package worktest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// writeOverlay instruments the current package and those of the module that it depends on, and
// returns a file for the go command's -overlay flag.
func writeOverlay(dir string) (string, error) {
	const eachFile = `{{if not .Standard}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`
	list, err := exec.Command("go", "list", "-deps", "-f", eachFile).Output()
	if err != nil {
		return "", fmt.Errorf("go list: %w", err)
	}
	replace := map[string]string{}
	for line := range strings.Lines(string(list)) {
		name := filepath.Clean(strings.TrimSpace(line))
		source, err := instrument(name)
		if err != nil {
			return "", err
		}
		replace[name] = filepath.Join(dir, fmt.Sprint(len(replace), ".go"))
		if err := os.WriteFile(replace[name], source, 0o600); err != nil {
			return "", err
		}
	}
	data, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", err
	}
	overlay := filepath.Join(dir, "overlay.json")
	return overlay, os.WriteFile(overlay, data, 0o600)
}

// instrument returns a file's source with calls to the functions of count.go put in.
func instrument(name string) ([]byte, error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, nil, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	// The nodes are listed first, so that what is put in is not itself instrumented.
	for _, node := range slices.Collect(ast.Preorder(file)) {
		switch n := node.(type) {
		case *ast.FuncDecl:
			countEntry(n.Body)
		case *ast.FuncLit:
			countEntry(n.Body)
		case *ast.ForStmt:
			countEntry(n.Body)
		case *ast.RangeStmt:
			countEntry(n.Body)
		case *ast.AssignStmt:
			if n.Tok == token.ADD_ASSIGN {
				n.Rhs[0] = counter("Append", n.Lhs[0], n.Rhs[0])
			}
		case *ast.CallExpr:
			countBuiltin(n)
			countLibrary(n)
		}
	}
	self := &ast.BasicLit{Kind: token.STRING, Value: strconv.Quote(reflect.TypeFor[marker]().PkgPath())}
	file.Decls = slices.Insert(file.Decls, 0, ast.Decl(&ast.GenDecl{Tok: token.IMPORT, Specs: []ast.Spec{&ast.ImportSpec{Path: self}}}))
	var out bytes.Buffer
	err = format.Node(&out, positions, file)
	out.WriteString("\nvar _ = worktest.Add\n") // A file of declarations alone must use the import too.
	return out.Bytes(), err
}

// marker gives this package's import path.
type marker struct{}

func counter(name string, args ...ast.Expr) *ast.CallExpr {
	return &ast.CallExpr{Fun: &ast.SelectorExpr{X: ast.NewIdent("worktest"), Sel: ast.NewIdent(name)}, Args: args}
}

func countEntry(body *ast.BlockStmt) {
	if body != nil {
		step := counter("Add", &ast.BasicLit{Kind: token.INT, Value: "1"})
		body.List = slices.Insert(body.List, 0, ast.Stmt(&ast.ExprStmt{X: step}))
	}
}

func countArgument(call *ast.CallExpr, i int) { call.Args[i] = counter("Whole", call.Args[i]) }

func countBuiltin(call *ast.CallExpr) {
	switch name, _ := call.Fun.(*ast.Ident); {
	case name == nil:
	case name.Name == "string", name.Name == "append" && call.Ellipsis.IsValid():
		countArgument(call, len(call.Args)-1)
	case name.Name == "copy":
		*call = *counter("Add", new(*call))
	}
}

// countLibrary counts a library call from outside: coverage counters would miss the searches, which
// are written in assembly. A function that is not named here is taken to read all of its first argument.
func countLibrary(call *ast.CallExpr) {
	function, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || len(call.Args) == 0 {
		return
	}
	if pkg, ok := function.X.(*ast.Ident); !ok || !slices.Contains([]string{"bytes", "strings", "slices"}, pkg.Name) {
		return
	}
	through := func(name string) { *call = *counter(name, append([]ast.Expr{function}, call.Args...)...) }
	switch name := function.Sel.Name; name {
	case "Index", "IndexByte", "IndexAny", "IndexRune", "IndexFunc":
		through("Index")
	case "LastIndex", "LastIndexByte", "LastIndexAny", "LastIndexFunc":
		through("LastIndex")
	case "Trim", "TrimLeft", "TrimRight":
		through("Trim")
	case "Cut", "TrimSpace":
		through(name)
	case "HasPrefix", "HasSuffix", "CutPrefix", "CutSuffix", "TrimPrefix", "TrimSuffix", "Equal", "EqualFold":
		countArgument(call, 1)
	case "Backward", "BinarySearch", "ContainsFunc", "Grow":
		// These read little, or call back into counted code for each element.
	default:
		countArgument(call, 0)
	}
}
