package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// layers are the folders of internal, from the top down. A package imports only from its own
// layer and lower ones.
var layers = []string{
	"front", "tools", "workspace", "memory", "query", "graph", "embed", "usage", "index", "extract", "project", "text", "sys",
}

var repository = os.DirFS("../..")

// layerOf takes a folder relative to the module's root. One outside internal is above every layer.
func layerOf(dir string) int {
	rest, inside := strings.CutPrefix(dir, "internal/")
	if !inside {
		return -1
	}
	name, _, _ := strings.Cut(rest, "/")
	return slices.Index(layers, name)
}

func mayImport(from, to string) bool { return layerOf(to) >= layerOf(from) }

// importsByFile reads every Go file, whatever platform it is built for.
func importsByFile(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if base := entry.Name(); entry.IsDir() && name != "." && (base[0] == '.' || base == "testdata" || base == "node_modules") {
			return fs.SkipDir
		}
		if entry.IsDir() || path.Ext(name) != ".go" {
			return nil
		}
		source, err := fs.ReadFile(repository, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imports[name] = append(imports[name], strings.Trim(spec.Path.Value, "\"`"))
		}
		return nil
	})
	if err != nil || len(imports) == 0 {
		t.Fatalf("read the imports of %d files: %v", len(imports), err)
	}
	return imports
}

func TestTheModuleRequiresNothing(t *testing.T) {
	module, err := fs.ReadFile(repository, "go.mod")
	if err != nil {
		t.Fatal(err)
	}
	if line := regexp.MustCompile(`(?m)^\s*(require|replace|tool)\b.*`).Find(module); line != nil {
		t.Errorf("go.mod has %q; use the standard library only", line)
	}
}

func TestNoFileUsesCgo(t *testing.T) {
	for file, imports := range importsByFile(t) {
		if slices.Contains(imports, "C") {
			t.Errorf("%s uses cgo; the binary must be static and cross-compile", file)
		}
	}
}

func TestImportsRunDownward(t *testing.T) {
	for file, imports := range importsByFile(t) {
		if strings.HasSuffix(file, "_test.go") {
			continue
		}
		for _, imported := range imports {
			if dir, ours := strings.CutPrefix(imported, "stele-context/"); ours && !mayImport(path.Dir(file), dir) {
				t.Errorf("%s imports %s, which is not below it", file, dir)
			}
		}
	}
}

func TestEveryFolderOfInternalIsALayer(t *testing.T) {
	entries, err := fs.ReadDir(repository, "internal")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if !slices.Contains(layers, entry.Name()) {
			t.Errorf("internal/%s is not a layer; put it inside one", entry.Name())
		}
	}
}

func TestTheImportRule(t *testing.T) {
	for _, test := range []struct {
		from, to string
		want     bool
	}{
		{"cmd/stele-context", "internal/front/cli", true},
		{"internal/front/mcp", "internal/tools", true},
		{"internal/tools", "internal/front/mcp", false},
		{"internal/front/web", "internal/front/mcp", true},
		{"internal/project", "internal/text/terms", true},
		{"internal/text/terms", "internal/project", false},
		{"internal/front/cli", "bench", false},
	} {
		if got := mayImport(test.from, test.to); got != test.want {
			t.Errorf("mayImport(%s, %s) = %v", test.from, test.to, got)
		}
	}
}
