package refs

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
	"testing"
"time"

	"stele-context/internal/extract/facts"
	"stele-context/internal/graph/resolve"
)

func TestZZ(t *testing.T) {
	tree, files := os.DirFS(os.Getenv("ZZ")), map[string]string{}
	fs.WalkDir(tree, ".", func(p string, e fs.DirEntry, _ error) error {
		if x := path.Ext(p); x == ".rs" || x == ".toml" || x == ".zig" {
			b, _ := fs.ReadFile(tree, p)
			files[p] = string(b)
		}
		return nil
	})
	p := newProject(t, files)
	r := p.Resolver()
	end := time.Now().Add(90*time.Second)
	for f := range p.View.Under("") {
		b, lines := r.Open(f), strings.Split(files[f.Path()], "\n")
		for _, ref := range b.Facts.Refs {
			name := b.Facts.NameOf(ref.Expr)
			if !r.Defines(f, name) {
				continue
			}
			if time.Now().After(end) { return }
			s0 := r.Steps
			c := fmt.Sprint(b.Meaning(ref.Expr).Certainty)
			if r.Steps-s0 > 5000 { c = "SLOW" }
			if b.Facts.Nodes[ref.Expr].Op == facts.Unplaced {
				c = "U"
			}
			if c == fmt.Sprint(resolve.Certain) {
				fmt.Println("3")
				continue
			}
			fmt.Printf("%s\t%s\t%s:%d\t%.110s\t%.130s\n", c, name, f.Path(), ref.Line, strings.TrimSpace(lines[ref.Line-1]), b.Facts.Format(ref.Expr))
		}
	}
}
