package accuracy

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"

	"stele-context/bench/harness"
)

var goParser = oracle[[]declaration]{"go/parser", "bench/accuracy/oracle_go_definitions.go", goDeclarations}

func goDeclarations(s *harness.Sandbox, q question) ([]declaration, error) {
	var found []declaration
	positions := token.NewFileSet()
	line := func(pos token.Pos) int { return positions.PositionFor(pos, false).Line }
	for _, file := range q.Files {
		tree, err := parser.ParseFile(positions, filepath.Join(s.Tree, file), nil, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		ast.PreorderStack(tree, nil, func(node ast.Node, parents []ast.Node) bool {
			names, kind, scope := goDeclared(node, parents)
			for _, name := range names {
				optional := kind == "other" || name.Name == "_" || slices.ContainsFunc(parents, isGoBlock)
				found = append(found, declaration{file, name.Name, kind, line(name.Pos()), line(node.End()), scope, optional})
			}
			return true
		})
	}
	return found, nil
}

func isGoBlock(node ast.Node) bool {
	_, ok := node.(*ast.BlockStmt)
	return ok
}

// goDeclared returns the names that a node declares, if any.
func goDeclared(node ast.Node, parents []ast.Node) (names []*ast.Ident, kind, scope string) {
	switch node := node.(type) {
	case *ast.FuncDecl:
		if node.Recv != nil {
			return []*ast.Ident{node.Name}, "method", types.ExprString(node.Recv.List[0].Type)
		}
		return []*ast.Ident{node.Name}, "function", ""
	case *ast.TypeSpec:
		return []*ast.Ident{node.Name}, "type", ""
	case *ast.ValueSpec:
		return node.Names, "variable", ""
	case *ast.Field:
		// A field's parents end with a declaration, a type and a field list.
		_, inInterface := parents[len(parents)-2].(*ast.InterfaceType)
		_, inStruct := parents[len(parents)-2].(*ast.StructType)
		if inStruct && node.Names == nil {
			return []*ast.Ident{embeddedName(node.Type)}, "other", ""
		}
		if owner, named := parents[len(parents)-3].(*ast.TypeSpec); named && inInterface {
			return node.Names, "method", owner.Name.Name
		}
		if inStruct || inInterface {
			return node.Names, "other", ""
		}
	}
	return nil, "", ""
}

// embeddedName returns the name of an embedded field: T for *pkg.T[X].
func embeddedName(expr ast.Expr) *ast.Ident {
	switch expr := expr.(type) {
	case *ast.StarExpr:
		return embeddedName(expr.X)
	case *ast.IndexExpr:
		return embeddedName(expr.X)
	case *ast.IndexListExpr:
		return embeddedName(expr.X)
	case *ast.SelectorExpr:
		return expr.Sel
	}
	return expr.(*ast.Ident)
}
