package imports_test

import (
	"testing"

	"stele-context/internal/graph/imports/importstest"
)

func TestGo(t *testing.T) {
	importstest.Check(t, []importstest.Sample{{
		Name: "one module",
		Files: map[string]string{
			"go.mod":       "// why\nmodule \"ex.com/m\" // note\nrequire (\n\tex.com/m/tools v1.0.0 // indirect\n)\n",
			"a/gen.go":     "//go:build generate\npackage main\n",
			"a/new.go":     "// to be written\n",
			"a/off.go":     "//go:build ignore\n\npackage p\n",
			"a/y.go":       "package p\n\n//go:build ignore\n",
			"tools/go.mod": "module ex.com/m/tools\n",
			"apart/go.mod": "module ex.com/apart\n",
		},
		Sources: "m.go a/x.go a/x_test.go a/_x.go a/b/z.go fmt/f.go tools/t.go apart/p.go",
		Want: `
			m.go ex.com/m/a a/new.go a/x.go a/y.go
			a/x.go ex.com/m m.go
			a/x.go ./b a/b/z.go
			m.go fmt external
			m.go other.org/a external
			m.go ex.com/ma external
			m.go ex.com/m/gone unresolved
			m.go ex.com/m/a/../fmt unresolved
			m.go ex.com/m/tools external
			m.go ex.com/m/apart unresolved
			tools/t.go ex.com/m/tools tools/t.go
			tools/t.go ex.com/m/a external`,
	}, {
		Name: "workspace and replace",
		Files: map[string]string{
			"go.work":    "go 1.22\nuse (\n\t./a\n\tb\n)\nreplace x.org/w => ./new\n",
			"a/go.mod":   "module x.org/a\nrequire x.org/v v1.0.0\nreplace (\n\tx.org/w => ../old\n\tx.org/v v2.0.0 => ../old\n\tx.org/out => ../../old\n)\n",
			"b/go.mod":   "module x.org/b/v2\n",
			"c/go.mod":   "module x.org/c\nreplace x.org/w => ../old\nreplace x.org/abs => /old\n",
			"old/go.mod": "module x.org/w\n", "new/go.mod": "module x.org/w\n",
		},
		Sources: "a/a.go b/p/b.go c/c.go old/o.go new/n.go c/old/o.go",
		Want: `
			a/a.go x.org/b/v2/p b/p/b.go
			a/a.go x.org/w new/n.go
			a/a.go x.org/v external
			a/a.go x.org/out external
			a/a.go x.org/c external
			c/c.go x.org/a external
			c/c.go x.org/abs external
			c/c.go x.org/w old/o.go`,
	}, {
		Name: "GOROOT",
		Files: map[string]string{
			"src/go.mod": "module std\n", "src/cmd/go.mod": "module cmd\n",
			"src/vendor/modules.txt": "", "src/cmd/vendor/modules.txt": "",
		},
		Sources: "test/t.go src/fmt/f.go src/cmd/go/g.go src/cmd/internal/o/o.go src/vendor/x.org/s/s.go src/cmd/vendor/x.org/s/s.go",
		Want: `
			test/t.go fmt src/fmt/f.go
			src/cmd/go/g.go fmt src/fmt/f.go
			src/cmd/go/g.go cmd/internal/o src/cmd/internal/o/o.go
			src/cmd/go/g.go x.org/s src/cmd/vendor/x.org/s/s.go
			src/fmt/f.go x.org/s src/vendor/x.org/s/s.go
			src/fmt/f.go C external`,
	}, {
		Name:     "broken go.mod",
		Files:    map[string]string{"go.mod": "module m\nreplace a\n"},
		Sources:  "m.go a/a.go",
		Want:     "m.go m/a a/a.go",
		Warnings: []string{"go.mod: line 2"},
	}})
}
