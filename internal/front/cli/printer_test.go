package cli

import (
	"encoding/json"
	"strings"
	"testing"
)

// marked prints a line of source, with brackets for the colour of a match.
func marked(width int, line string, highlight highlighter) string {
	p := &printer{screen: screen{colour: true, width: width}}
	p.source(plain, line, highlight(line))
	return strings.NewReplacer(
		"\x1b[2m…\x1b[0m", "…", "\x1b["+string(matchStyle)+"m", "[", "\x1b[0m", "]", "\n", "",
	).Replace(string(p.out))
}

func TestSourceIsHighlightedAndClipped(t *testing.T) {
	far := strings.Repeat("a", 100) + " needle " + strings.Repeat("b", 100)
	tests := []struct {
		width      int
		line, want string
		highlight  highlighter
	}{
		{0, "func ParseConfig(sparse_configs)", "func [ParseConfig](sparse_[configs])", queryHighlighter("parsing config")},
		{0, "# 用户登录验证", "# 用户[登录验证]", queryHighlighter("登录验证")},
		{0, "\ta.b axb  ", "    [a.b] axb", patternHighlighter("a.b", false, false)},
		{0, "a.b AXB", "[a.b] [AXB]", patternHighlighter("a.b", true, true)},
		{0, "end  ", "[end]", patternHighlighter(".*", true, false)},
		{0, "a\x1bb", `[a\x1bb]`, patternHighlighter("a.b", true, false)},
		{10, "one two three", "[one] two t…", queryHighlighter("one")},
		{10, "用户登录验证", "用户登录…", queryHighlighter("none")},
		{32, far, "…" + strings.Repeat("a", 19) + " [needle] bbb…", queryHighlighter("needle")},
	}
	for _, test := range tests {
		if got := marked(test.width, test.line, test.highlight); got != test.want {
			t.Errorf("%q in %d columns:\ngot  %q\nwant %q", test.line, test.width, got, test.want)
		}
	}
}

func TestAnyResultHasAReadableForm(t *testing.T) {
	p := &printer{}
	p.generic(json.RawMessage(`{"state":"ready","ok":true,"unused":null,"tags":["a","b"],"errors":[],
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
	if got := string(p.out); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestProgressIsDrawnOnATerminalOnly(t *testing.T) {
	var out strings.Builder
	bar := &progressBar{w: &out}
	bar.show(1, 2)
	bar.erase()
	if out.Len() > 0 {
		t.Errorf("a pipe got %q", out.String())
	}

	bar.screen = &screen{terminal: true, escapes: true, width: 80}
	bar.show(1500, 6000)
	bar.erase()
	if want := "\r\x1b[KIndexing ██████░░░░░░░░░░░░░░░░░░ 1,500 of 6,000 files\r\x1b[K"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
