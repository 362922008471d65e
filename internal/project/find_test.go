package project

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestFindChoosesTheRoot(t *testing.T) {
	f := newFixture(t, "../.git/HEAD", "../package.json", "repo/.git/HEAD", "repo/web/package.json", "repo/sub/"+tomlFile,
		"repo/sub/d/x", "my mod/go.mod", "my mod/d/x", "plain/x")
	t.Chdir(f.abs("repo/web"))
	uri := "file:///" + strings.TrimPrefix(filepath.ToSlash(f.root), "/")
	for start, want := range map[string]string{
		"": "repo", "../sub/d/x": "repo/sub", "~/p/my mod/d": "my mod", uri + "/my%20mod/": "my mod", f.abs("plain"): "plain",
	} {
		if got, err := Find(start, false); got != f.abs(want) {
			t.Errorf("Find(%q) = %q, %v; want %s", start, got, err, want)
		}
	}
	for start, want := range map[string]string{
		"~": "--project", "/": "--project", "${workspaceFolder}": "did not expand", "missing": "cannot be opened",
		"~/p/plain": "not in a project", "file:///%zz": "invalid URL escape",
	} {
		if got, err := Find(start, true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Find(%q) = %q, %v; want an error with %q", start, got, err, want)
		}
	}
	f.link("repo", "alias")
	if got := must(Find(f.abs("alias/web"), true)); got != f.abs("repo") {
		t.Errorf("through a link: %s", got)
	}
}
