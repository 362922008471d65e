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
		"~": "--project", "/": "--project", "missing": "cannot be opened",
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

func TestAWorkingDirectoryAmongSettingsNeedsAMarker(t *testing.T) {
	refused := strings.Fields("../.codex ../.config/app/logs ../Library/Preferences/app ../AppData/Roaming/app ../settings")
	accepted := strings.Fields("plain ../.config/nvim ../.cache/module")
	f := newFixture(t, "../.config/nvim/.git/HEAD", "../.cache/module/go.mod")
	t.Setenv("CODEX_HOME", f.abs("../settings"))
	for _, dir := range append(refused, accepted...) {
		f.write(dir + "/auth.json")
	}
	for _, dir := range refused {
		if root, err := FindWorking(f.abs(dir)); err == nil || !strings.Contains(err.Error(), "--project") {
			t.Errorf("%s gives %q, %v", dir, root, err)
		}
		if _, err := Find(f.abs(dir), false); err != nil {
			t.Errorf("%s cannot be named: %v", dir, err)
		}
	}
	for _, dir := range accepted {
		if root, err := FindWorking(f.abs(dir)); root != f.abs(dir) {
			t.Errorf("%s gives %q, %v", dir, root, err)
		}
	}
}
