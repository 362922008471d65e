package refs

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestNamesMayBeQualified(t *testing.T) {
	p := newProject(t, map[string]string{
		"web/a.go":  "package web\ntype Client struct{}\nfunc (c *Client) Get() {}\nfunc Get() {}\n",
		"b.ex":      "defmodule Shop.Cart do\n  def total(x), do: x\nend\n",
		"e.m":       "@implementation Shelf\n- (void)fold:(id)a into:(id)b {}\n@end\n",
		"c.json":    `{"Get": 1, "license": 2}`,
		"d/impl.rs": "struct Pair;\nimpl Pair {\n    fn new() {}\n}\n",
	})
	for name, want := range map[string]string{
		"Get": "web/a.go:3 web/a.go:4", "Client.Get": "web/a.go:3", "(*Client).Get()": "web/a.go:3", "web.Get": "web/a.go:4",
		"Shop.Cart": "b.ex:1", "Cart": "b.ex:1", "Shop.Cart.total": "b.ex:2", "license": "c.json:1",
		"Pair": "d/impl.rs:1", "Pair::new": "d/impl.rs:3", "fold": "e.m:2", "Shelf.fold:into:": "e.m:2", "get": "", "Other.Get": "",
	} {
		var got []string
		for _, d := range p.Lookup(name) {
			got = append(got, fmt.Sprintf("%s:%d", d.File.Path(), d.Line))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", name, got, want)
		}
	}
}

func TestANameWithNoDefinitionIsFollowedThroughItsAlias(t *testing.T) {
	p := newProject(t, map[string]string{
		"a.py": "from lib import gone as g\ng()\nother.g()\n",
		"b.py": "g()\n",
	})
	usage, err := p.References(t.Context(), Query{Name: "gone"})
	var got []string
	for _, r := range usage.References {
		got = append(got, fmt.Sprintf("%s:%d", r.File.Path(), r.Line))
	}
	if want := []string{"a.py:1", "a.py:2"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}
