package render

import (
	"encoding/json"
	"strings"
	"testing"
)

// marked prints a line of source, with brackets for the colour of a match.
func marked(width int, line string, highlight Highlighter) string {
	p := &Printer{Screen: Screen{Colour: true, Width: width}}
	p.Source(Plain, line, highlight(line))
	return strings.NewReplacer(
		"\x1b[2m…\x1b[0m", "…", "\x1b["+string(MatchStyle)+"m", "[", "\x1b[0m", "]", "\n", "",
	).Replace(string(p.Out))
}

func TestSourceIsHighlightedAndClipped(t *testing.T) {
	far := strings.Repeat("a", 100) + " needle " + strings.Repeat("b", 100)
	tests := []struct {
		width      int
		line, want string
		highlight  Highlighter
	}{
		{0, "func ParseConfig(sparse_configs)", "func [ParseConfig](sparse_[configs])", QueryHighlighter("parsing config")},
		{0, "# 用户登录验证", "# 用户[登录验证]", QueryHighlighter("登录验证")},
		{0, "\ta.b axb  ", "    [a.b] axb", PatternHighlighter("a.b", false, false)},
		{0, "a.b AXB", "[a.b] [AXB]", PatternHighlighter("a.b", true, true)},
		{0, "end  ", "[end]", PatternHighlighter(".*", true, false)},
		{0, "a\x1bb", `[a\x1bb]`, PatternHighlighter("a.b", true, false)},
		{10, "one two three", "[one] two t…", QueryHighlighter("one")},
		{10, "用户登录验证", "用户登录…", QueryHighlighter("none")},
		{32, far, "…" + strings.Repeat("a", 19) + " [needle] bbb…", QueryHighlighter("needle")},
	}
	for _, test := range tests {
		if got := marked(test.width, test.line, test.highlight); got != test.want {
			t.Errorf("%q in %d columns:\ngot  %q\nwant %q", test.line, test.width, got, test.want)
		}
	}
}

func TestAnyResultHasAReadableForm(t *testing.T) {
	p := &Printer{}
	p.Generic(json.RawMessage(`{"state":"ready","ok":true,"unused":null,"tags":["a","b"],"errors":[],
		"rows":[{"path":"a.go","line":1000000},{"path":"lib/b.go","line":2,"kind":"func"}],
		"notes":[{"id":1,"text":"two\nlines"}]}`), 0)
	want := `state   ready
ok      yes
tags    a, b
errors  none
rows
  path      line     kind
  a.go      1000000
  lib/b.go  2        func
notes
  - id  1
    text
      two
      lines
`
	if got := string(p.Out); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
