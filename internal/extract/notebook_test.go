package extract

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
)

var notebooks = []struct{ name, file, language, text, symbols string }{
	{
		"one line",
		`{"cells":[{"cell_type":"markdown","source":"def no():\r\ncaf\u00e9"},{"cell_type":"code","source":[]},` +
			`{"source":["def f","():\n","  pass"],"cell_type":"code"}]}`,
		"python", "# def no():\n# café\ndef f():\n  pass\n", "cell 1:1-2 cell 3:3-4 f:3-4",
	},
	{
		"a source line to each line, with CRLF and a byte-order mark",
		"\ufeff{\"cells\":[\r\n{\"cell_type\":\"code\",\"source\":[\r\n\"!pip install a\\n\",\r\n\"x = 1\"],\r\n\"outputs\":[\"y\"]},\r\n" +
			"{\"cell_type\":\"code\",\"source\":\"%%bash\\nz=1\"}]}",
		"python", "\n\n# !pip install a\nx = 1\n\n# %%bash\n# z=1\n", "cell 1:3-4 x:4-4 cell 2:6-7",
	},
	{
		"another kernel",
		`{"cells":[{"cell_type":"raw","source":"a"},{"cell_type":"code","source":"class B {}"}],` +
			`"metadata":{"language_info":{"name":"C#","file_extension":".cs"}}}`,
		"csharp", "// a\nclass B {}\n", "cell 1:1-1 cell 2:2-2 B:2-2",
	},
	{
		"an unknown kernel",
		`{"cells":[7,{"cell_type":"code","source":"a <- 1"}],"metadata":{"kernelspec":{"language":"R"}}}`,
		"text", "a <- 1\n", "cell 2:1-1",
	},
	{"no cells", `{"cells":[]}`, "python", "", ""},
	{"no notebook", `{"cells":3}`, "json", `{"cells":3}`, "cells:1-1"},
	{"cut short", `["cells`, "json", `["cells`, ""},
}

func TestANotebookIsReadAsItsCells(t *testing.T) {
	for _, c := range notebooks {
		f := new(Extractor).Extract("a.IPYNB", []byte(c.file))
		var symbols []string
		for _, s := range f.Outline.Symbols {
			symbols = append(symbols, fmt.Sprintf("%s:%d-%d", s.Name, s.Line, s.End))
		}
		if got := strings.Join(symbols, " "); f.Language.Name != c.language || string(f.Text) != c.text || got != c.symbols {
			t.Errorf("%s: got %s, %q and %q", c.name, f.Language.Name, f.Text, got)
		}
	}
}

func FuzzNotebook(f *testing.F) {
	for _, c := range notebooks {
		f.Add([]byte(c.file))
	}
	var e Extractor
	f.Fuzz(func(t *testing.T, file []byte) {
		facts, next := e.Extract("a.ipynb", bytes.Clone(file)), 1
		for _, c := range facts.Chunks {
			if c.StartLine != next || c.EndLine < next {
				t.Fatalf("chunk %+v does not start at line %d", c, next)
			}
			next = c.EndLine + 1
		}
		if next != facts.Lines()+1 {
			t.Fatalf("the chunks end before line %d of %d", next, facts.Lines())
		}
	})
}
