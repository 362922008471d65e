package graph

import (
	"strings"
	"testing"
)

func TestNamesStayTextInBothNotations(t *testing.T) {
	for _, c := range []struct{ name, mermaid, dot string }{
		{"my_file-é.go", "my_file-é.go", "my_file-é.go"},
		{"__init__.py", "#95;#95;init#95;#95;.py", "__init__.py"},
		{`a"]\N`, "a#34;#93;#92;N", `a\"]\\N`},
		{"<b>&lt;#1;%%`", "#60;b#62;#38;lt#59;#35;1#59;#37;#37;#96;", "<b>&amp;lt;#1;%%`"},
		{"a\nb\xff", "a#92;nb#65533;", "a\\\\nb\ufffd"},
	} {
		d := Diagram{Isolated: []string{c.name + "/" + c.name}}
		for _, n := range []struct {
			notation Notation
			label    string
		}{{Mermaid, c.mermaid}, {DOT, c.dot}} {
			if text := n.notation.Text(d); !strings.Contains(text, `"`+n.label+`"`) || !strings.Contains(text, `"`+n.label+`/"`) {
				t.Errorf("%q: want the label %s in\n%s", c.name, n.label, text)
			}
		}
	}
}
